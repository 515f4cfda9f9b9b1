Feature: Branches

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <step>
    Then the desk closes

    Examples:
      | pair                                 | side | step |
      | the side not taken                   | A    | A    |
      | the side not taken                   | B    | B    |
      | a variable on that side              | A    | A    |
      | a variable on that side              | B    | B    |
      | a field that it would write          | A    | A    |
      | a field that it would write          | B    | B    |
      | a list that it would fill            | A    | A    |
      | a list that it would fill            | B    | B    |
      | a skip for a failure                 | A    | A    |
      | a skip for a failure                 | B    | B    |
      | a wider handler                      | A    | A    |
      | a wider handler                      | B    | B    |
      | a longer try                         | A    | A    |
      | a longer try                         | B    | B    |
      | a return in finally                  | A    | A    |
      | a return in finally                  | B    | B    |
      | an old value kept                    | A    | A    |
      | an old value kept                    | B    | B    |
      | every name or the first              | A    | A    |
      | every name or the first              | B    | B    |
      | a case not taken                     | A    | A    |
      | a case not taken                     | B    | B    |
      | either of two                        | A    | A    |
      | either of two                        | B    | B    |
      | a helper that would write            | A    | A    |
      | a helper that would write            | B    | B    |
      | a helper that would read             | A    | A    |
      | a helper that would read             | B    | B    |
      | an assumption before the failure     | A    | A    |
      | an assumption before the failure     | B    | B    |
      | a failure turned into a skip         | A    | A    |
      | a failure turned into a skip         | B    | B    |
      | a cast that may fail quietly         | A    | A    |
      | a cast that may fail quietly         | B    | B    |
      | the title by a method reference      | A    | A    |
      | the title by a method reference      | B    | B    |
      | the title by a library in a try      | A    | A    |
      | the title by a library in a try      | B    | B    |
      | the state sent in a try              | A    | A    |
      | the state sent in a try              | B    | B    |
      | the other of two values              | A    | A    |
      | the other of two values              | B    | B    |
      | a boolean turned round               | A    | A    |
      | a boolean turned round               | B    | B    |
      | a check swallowed by a helper        | A    | A    |
      | a check swallowed by a helper        | B    | B    |
      | how often it tries                   | A    | A    |
      | how often it tries                   | B    | B    |
      | a variable that it would set         | A    | A    |
      | a variable that it would set         | B    | B    |
      | an early return                      | A    | A    |
      | an early return                      | B    | B    |
      | a static that it would write         | A    | A    |
      | a static that it would write         | B    | B    |
      | a lambda that it would hand over     | A    | A    |
      | a lambda that it would hand over     | B    | B    |
      | a handler before another             | A    | A    |
      | a handler before another             | B    | B    |
      | the message that is expected         | A    | A    |
      | the message that is expected         | B    | B    |
      | an exception that need not come      | A    | A    |
      | an exception that need not come      | B    | B    |
      | a constant in a branch               | A    | A    |
      | a constant in a branch               | B    | B    |
      | a text among cases                   | A    | A    |
      | a text among cases                   | B    | B    |
      | a value below a choice               | A    | A    |
      | a value below a choice               | B    | B    |
      | a field for a choice                 | A    | A    |
      | a field for a choice                 | B    | B    |
      | a choice among arguments             | A    | A    |
      | a choice among arguments             | B    | B    |
      | a choice of two lists                | A    | A    |
      | a choice of two lists                | B    | B    |
      | a choice of two objects              | A    | A    |
      | a choice of two objects              | B    | B    |
      | a stored exception thrown            | A    | A    |
      | a stored exception thrown            | B    | B    |
      | a skip that is thrown again          | A    | A    |
      | a skip that is thrown again          | B    | B    |
      | a failure caught further out         | A    | A    |
      | a failure caught further out         | B    | B    |
      | an assumption in finally             | A    | A    |
      | an assumption in finally             | B    | B    |
      | a loop that is left or goes on       | A    | A    |
      | a loop that is left or goes on       | B    | B    |
      | a division that may fail quietly     | A    | A    |
      | a division that may fail quietly     | B    | B    |
      | a log line that calls production     | A    | A    |
      | a log line that calls production     | B    | B    |
      | the state as any in a try            | A    | A    |
      | the state as any in a try            | B    | B    |
      | the state in a variable of a try     | A    | A    |
      | the state in a variable of a try     | B    | B    |
      | a write that a throw would skip      | A    | A    |
      | a write that a throw would skip      | B    | B    |
      | a variable that a throw would keep   | A    | A    |
      | a variable that a throw would keep   | B    | B    |
      | a long that a branch would keep      | A    | A    |
      | a long that a branch would keep      | B    | B    |
      | two decisions on one field           | A    | A    |
      | two decisions on one field           | B    | B    |
      | a condition checked or decided       | A    | A    |
      | a condition checked or decided       | B    | B    |
      | a failure in one of three cases      | A    | A    |
      | a failure in one of three cases      | B    | B    |
      | an overriding helper                 | A    | A    |
      | an overriding helper                 | B    | B    |
      | a failure of a lambda that is caught | A    | A    |
      | a failure of a lambda that is caught | B    | B    |
      | a branch in a loop over own data     | A    | A    |
      | a branch in a loop over own data     | B    | B    |
      | a null that is tolerated             | A    | A    |
      | a null that is tolerated             | B    | B    |
      | a type that is tolerated             | A    | A    |
      | a type that is tolerated             | B    | B    |
      | a resource that is closed            | A    | A    |
      | a resource that is closed            | B    | B    |
      | the state chosen in a try            | A    | A    |
      | the state chosen in a try            | B    | B    |
      | the state set in a branch as any     | A    | A    |
      | the state set in a branch as any     | B    | B    |
      | the state that a handler would send  | A    | A    |
      | the state that a handler would send  | B    | B    |
      | a list that a handler would send     | A    | A    |
      | a list that a handler would send     | B    | B    |
      | a lambda that a handler would run    | A    | A    |
      | a lambda that a handler would run    | B    | B    |
      | a value that a handler would return  | A    | A    |
      | a value that a handler would return  | B    | B    |
      | a finally on the side not taken      | A    | A    |
      | a finally on the side not taken      | B    | B    |
      | a step of a counter                  | A    | A    |
      | a step of a counter                  | B    | B    |
      | a double on the side not taken       | A    | A    |
      | a double on the side not taken       | B    | B    |
      | a type on the side not taken         | A    | A    |
      | a type on the side not taken         | B    | B    |
      | a text on the side not taken         | A    | A    |
      | a text on the side not taken         | B    | B    |
      | a cast on the side not taken         | A    | A    |
      | a cast on the side not taken         | B    | B    |
      | a recursion                          | A    | A    |
      | a recursion                          | B    | B    |
      | a failure on the side of a side      | A    | A    |
      | a failure on the side of a side      | B    | B    |
      | a lock on the side not taken         | A    | A    |
      | a lock on the side not taken         | B    | B    |
