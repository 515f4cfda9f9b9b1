Feature: Branches

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                                 | side |
      | the side not taken                   | A    |
      | the side not taken                   | B    |
      | a variable on that side              | A    |
      | a variable on that side              | B    |
      | a field that it would write          | A    |
      | a field that it would write          | B    |
      | a list that it would fill            | A    |
      | a list that it would fill            | B    |
      | a skip for a failure                 | A    |
      | a skip for a failure                 | B    |
      | a wider handler                      | A    |
      | a wider handler                      | B    |
      | a longer try                         | A    |
      | a longer try                         | B    |
      | a return in finally                  | A    |
      | a return in finally                  | B    |
      | an old value kept                    | A    |
      | an old value kept                    | B    |
      | every name or the first              | A    |
      | every name or the first              | B    |
      | a case not taken                     | A    |
      | a case not taken                     | B    |
      | either of two                        | A    |
      | either of two                        | B    |
      | a helper that would write            | A    |
      | a helper that would write            | B    |
      | a helper that would read             | A    |
      | a helper that would read             | B    |
      | an assumption before the failure     | A    |
      | an assumption before the failure     | B    |
      | a failure turned into a skip         | A    |
      | a failure turned into a skip         | B    |
      | a cast that may fail quietly         | A    |
      | a cast that may fail quietly         | B    |
      | the title by a method reference      | A    |
      | the title by a method reference      | B    |
      | the title by a library in a try      | A    |
      | the title by a library in a try      | B    |
      | the state sent in a try              | A    |
      | the state sent in a try              | B    |
      | the other of two values              | A    |
      | the other of two values              | B    |
      | a boolean turned round               | A    |
      | a boolean turned round               | B    |
      | a check swallowed by a helper        | A    |
      | a check swallowed by a helper        | B    |
      | how often it tries                   | A    |
      | how often it tries                   | B    |
      | a variable that it would set         | A    |
      | a variable that it would set         | B    |
      | an early return                      | A    |
      | an early return                      | B    |
      | a static that it would write         | A    |
      | a static that it would write         | B    |
      | a lambda that it would hand over     | A    |
      | a lambda that it would hand over     | B    |
      | a handler before another             | A    |
      | a handler before another             | B    |
      | the message that is expected         | A    |
      | the message that is expected         | B    |
      | an exception that need not come      | A    |
      | an exception that need not come      | B    |
      | a constant in a branch               | A    |
      | a constant in a branch               | B    |
      | a text among cases                   | A    |
      | a text among cases                   | B    |
      | a value below a choice               | A    |
      | a value below a choice               | B    |
      | a field for a choice                 | A    |
      | a field for a choice                 | B    |
      | a choice among arguments             | A    |
      | a choice among arguments             | B    |
      | a choice of two lists                | A    |
      | a choice of two lists                | B    |
      | a choice of two objects              | A    |
      | a choice of two objects              | B    |
      | a stored exception thrown            | A    |
      | a stored exception thrown            | B    |
      | a skip that is thrown again          | A    |
      | a skip that is thrown again          | B    |
      | a failure caught further out         | A    |
      | a failure caught further out         | B    |
      | an assumption in finally             | A    |
      | an assumption in finally             | B    |
      | a loop that is left or goes on       | A    |
      | a loop that is left or goes on       | B    |
      | a division that may fail quietly     | A    |
      | a division that may fail quietly     | B    |
      | a log line that calls production     | A    |
      | a log line that calls production     | B    |
      | the state as any in a try            | A    |
      | the state as any in a try            | B    |
      | the state in a variable of a try     | A    |
      | the state in a variable of a try     | B    |
      | a write that a throw would skip      | A    |
      | a write that a throw would skip      | B    |
      | a variable that a throw would keep   | A    |
      | a variable that a throw would keep   | B    |
      | a long that a branch would keep      | A    |
      | a long that a branch would keep      | B    |
      | two decisions on one field           | A    |
      | two decisions on one field           | B    |
      | a condition checked or decided       | A    |
      | a condition checked or decided       | B    |
      | a failure in one of three cases      | A    |
      | a failure in one of three cases      | B    |
      | an overriding helper                 | A    |
      | an overriding helper                 | B    |
      | a failure of a lambda that is caught | A    |
      | a failure of a lambda that is caught | B    |
      | a branch in a loop over own data     | A    |
      | a branch in a loop over own data     | B    |
      | a null that is tolerated             | A    |
      | a null that is tolerated             | B    |
      | a type that is tolerated             | A    |
      | a type that is tolerated             | B    |
      | a resource that is closed            | A    |
      | a resource that is closed            | B    |
      | the state chosen in a try            | A    |
      | the state chosen in a try            | B    |
      | the state set in a branch as any     | A    |
      | the state set in a branch as any     | B    |
      | the state that a handler would send  | A    |
      | the state that a handler would send  | B    |
      | a list that a handler would send     | A    |
      | a list that a handler would send     | B    |
      | a lambda that a handler would run    | A    |
      | a lambda that a handler would run    | B    |
      | a value that a handler would return  | A    |
      | a value that a handler would return  | B    |
      | a finally on the side not taken      | A    |
      | a finally on the side not taken      | B    |
      | a step of a counter                  | A    |
      | a step of a counter                  | B    |
      | a double on the side not taken       | A    |
      | a double on the side not taken       | B    |
      | a type on the side not taken         | A    |
      | a type on the side not taken         | B    |
      | a text on the side not taken         | A    |
      | a text on the side not taken         | B    |
      | a cast on the side not taken         | A    |
      | a cast on the side not taken         | B    |
      | a recursion                          | A    |
      | a recursion                          | B    |
      | a failure on the side of a side      | A    |
      | a failure on the side of a side      | B    |
      | a lock on the side not taken         | A    |
      | a lock on the side not taken         | B    |
