Feature: Sharing

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <step>
    Then the desk closes

    Examples:
      | pair                                | side | step |
      | double braces                       | A    | A    |
      | double braces                       | B    | B    |
      | a list changed afterwards           | A    | A    |
      | a list changed afterwards           | B    | B    |
      | a list read afterwards              | A    | A    |
      | a list read afterwards              | B    | B    |
      | one object or two                   | A    | A    |
      | one object or two                   | B    | B    |
      | what a lambda would read            | A    | A    |
      | what a lambda would read            | B    | B    |
      | what a lambda would write           | A    | A    |
      | what a lambda would write           | B    | B    |
      | an array behind a list              | A    | A    |
      | an array behind a list              | B    | B    |
      | a static field                      | A    | A    |
      | a static field                      | B    | B    |
      | what a stub would throw             | A    | A    |
      | what a stub would throw             | B    | B    |
      | a lambda that can be serialized     | A    | A    |
      | a lambda that can be serialized     | B    | B    |
      | a captured value                    | A    | A    |
      | a captured value                    | B    | B    |
      | captured values swapped             | A    | A    |
      | captured values swapped             | B    | B    |
      | a cycle                             | A    | A    |
      | a cycle                             | B    | B    |
      | a field set afterwards              | A    | A    |
      | a field set afterwards              | B    | B    |
      | a builder changed afterwards        | A    | A    |
      | a builder changed afterwards        | B    | B    |
      | a view of a map                     | A    | A    |
      | a view of a map                     | B    | B    |
      | an inner list                       | A    | A    |
      | an inner list                       | B    | B    |
      | an iterator moved on                | A    | A    |
      | an iterator moved on                | B    | B    |
      | a thread of its own                 | A    | A    |
      | a thread of its own                 | B    | B    |
      | a lock of production                | A    | A    |
      | a lock of production                | B    | B    |
      | the state sent by a lambda          | A    | A    |
      | the state sent by a lambda          | B    | B    |
      | the state in an array of a lambda   | A    | A    |
      | the state in an array of a lambda   | B    | B    |
      | the state sent as it is             | A    | A    |
      | the state sent as it is             | B    | B    |
      | a double that reads the state       | A    | A    |
      | a double that reads the state       | B    | B    |
      | a double changed afterwards         | A    | A    |
      | a double changed afterwards         | B    | B    |
      | a lambda in a lambda                | A    | A    |
      | a lambda in a lambda                | B    | B    |
      | another method referred to          | A    | A    |
      | another method referred to          | B    | B    |
      | a lambda kept in a list             | A    | A    |
      | a lambda kept in a list             | B    | B    |
      | a list made with braces             | A    | A    |
      | a list made with braces             | B    | B    |
      | bytes changed afterwards            | A    | A    |
      | bytes changed afterwards            | B    | B    |
      | a form filled in                    | A    | A    |
      | a form filled in                    | B    | B    |
      | a counter in a thread local         | A    | A    |
      | a counter in a thread local         | B    | B    |
      | a record                            | A    | A    |
      | a record                            | B    | B    |
      | an entry changed                    | A    | A    |
      | an entry changed                    | B    | B    |
      | the state by a helper for anything  | A    | A    |
      | the state by a helper for anything  | B    | B    |
      | the state in a plain field          | A    | A    |
      | the state in a plain field          | B    | B    |
      | the state as a receiver             | A    | A    |
      | the state as a receiver             | B    | B    |
      | the state kept as any object        | A    | A    |
      | the state kept as any object        | B    | B    |
      | a method of the steps referred to   | A    | A    |
      | a method of the steps referred to   | B    | B    |
      | a list that a lambda would fill     | A    | A    |
      | a list that a lambda would fill     | B    | B    |
      | a field that gets another list      | A    | A    |
      | a field that gets another list      | B    | B    |
      | a copy or the list itself           | A    | A    |
      | a copy or the list itself           | B    | B    |
      | a list sorted                       | A    | A    |
      | a list sorted                       | B    | B    |
      | an array copied                     | A    | A    |
      | an array copied                     | B    | B    |
      | a field set by reflection           | A    | A    |
      | a field set by reflection           | B    | B    |
      | a grid                              | A    | A    |
      | a grid                              | B    | B    |
      | the state given to a helper as any  | A    | A    |
      | the state given to a helper as any  | B    | B    |
      | the state from a helper as any      | A    | A    |
      | the state from a helper as any      | B    | B    |
      | the state in a list of a lambda     | A    | A    |
      | the state in a list of a lambda     | B    | B    |
      | the state in a text of a lambda     | A    | A    |
      | the state in a text of a lambda     | B    | B    |
      | the state held by a new object      | A    | A    |
      | the state held by a new object      | B    | B    |
      | a double that a lambda would make   | A    | A    |
      | a double that a lambda would make   | B    | B    |
      | two lambdas on one state            | A    | A    |
      | two lambdas on one state            | B    | B    |
      | a write before or after a call      | A    | A    |
      | a write before or after a call      | B    | B    |
      | a read before or after a call       | A    | A    |
      | a read before or after a call       | B    | B    |
      | which of two lists is changed       | A    | A    |
      | which of two lists is changed       | B    | B    |
      | a view made before the list went    | A    | A    |
      | a view made before the list went    | B    | B    |
      | an array read after its list went   | A    | A    |
      | an array read after its list went   | B    | B    |
      | a builder read afterwards           | A    | A    |
      | a builder read afterwards           | B    | B    |
      | a lambda called or handed over      | A    | A    |
      | a lambda called or handed over      | B    | B    |
      | functions composed                  | A    | A    |
      | functions composed                  | B    | B    |
      | the state chosen by a lambda        | A    | A    |
      | the state chosen by a lambda        | B    | B    |
      | the state chosen last by a lambda   | A    | A    |
      | the state chosen last by a lambda   | B    | B    |
      | the state in a variable of a lambda | A    | A    |
      | the state in a variable of a lambda | B    | B    |
      | the state that a lambda would store | A    | A    |
      | the state that a lambda would store | B    | B    |
      | the state that a lambda would add   | A    | A    |
      | the state that a lambda would add   | B    | B    |
      | the steps themselves sent           | A    | A    |
      | the steps themselves sent           | B    | B    |
      | the state read two helpers deep     | A    | A    |
      | the state read two helpers deep     | B    | B    |
      | a double of a double                | A    | A    |
      | a double of a double                | B    | B    |
      | a subclass that reads the state     | A    | A    |
      | a subclass that reads the state     | B    | B    |
      | a subclass and a later write        | A    | A    |
      | a subclass and a later write        | B    | B    |
      | a constructor referred to           | A    | A    |
      | a constructor referred to           | B    | B    |
      | a list in a map in a list           | A    | A    |
      | a list in a map in a list           | B    | B    |
      | a list put into a shared list       | A    | A    |
      | a list put into a shared list       | B    | B    |
      | an object put into a shared object  | A    | A    |
      | an object put into a shared object  | B    | B    |
      | a list that holds itself            | A    | A    |
      | a list that holds itself            | B    | B    |
      | a static that a lambda would read   | A    | A    |
      | a static that a lambda would read   | B    | B    |
