Feature: Sharing

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                                | side |
      | double braces                       | A    |
      | double braces                       | B    |
      | a list changed afterwards           | A    |
      | a list changed afterwards           | B    |
      | a list read afterwards              | A    |
      | a list read afterwards              | B    |
      | one object or two                   | A    |
      | one object or two                   | B    |
      | what a lambda would read            | A    |
      | what a lambda would read            | B    |
      | what a lambda would write           | A    |
      | what a lambda would write           | B    |
      | an array behind a list              | A    |
      | an array behind a list              | B    |
      | a static field                      | A    |
      | a static field                      | B    |
      | what a stub would throw             | A    |
      | what a stub would throw             | B    |
      | a lambda that can be serialized     | A    |
      | a lambda that can be serialized     | B    |
      | a captured value                    | A    |
      | a captured value                    | B    |
      | captured values swapped             | A    |
      | captured values swapped             | B    |
      | a cycle                             | A    |
      | a cycle                             | B    |
      | a field set afterwards              | A    |
      | a field set afterwards              | B    |
      | a builder changed afterwards        | A    |
      | a builder changed afterwards        | B    |
      | a view of a map                     | A    |
      | a view of a map                     | B    |
      | an inner list                       | A    |
      | an inner list                       | B    |
      | an iterator moved on                | A    |
      | an iterator moved on                | B    |
      | a thread of its own                 | A    |
      | a thread of its own                 | B    |
      | a lock of production                | A    |
      | a lock of production                | B    |
      | the state sent by a lambda          | A    |
      | the state sent by a lambda          | B    |
      | the state in an array of a lambda   | A    |
      | the state in an array of a lambda   | B    |
      | the state sent as it is             | A    |
      | the state sent as it is             | B    |
      | a double that reads the state       | A    |
      | a double that reads the state       | B    |
      | a double changed afterwards         | A    |
      | a double changed afterwards         | B    |
      | a lambda in a lambda                | A    |
      | a lambda in a lambda                | B    |
      | another method referred to          | A    |
      | another method referred to          | B    |
      | a lambda kept in a list             | A    |
      | a lambda kept in a list             | B    |
      | a list made with braces             | A    |
      | a list made with braces             | B    |
      | bytes changed afterwards            | A    |
      | bytes changed afterwards            | B    |
      | a form filled in                    | A    |
      | a form filled in                    | B    |
      | a counter in a thread local         | A    |
      | a counter in a thread local         | B    |
      | a record                            | A    |
      | a record                            | B    |
      | an entry changed                    | A    |
      | an entry changed                    | B    |
      | the state by a helper for anything  | A    |
      | the state by a helper for anything  | B    |
      | the state in a plain field          | A    |
      | the state in a plain field          | B    |
      | the state as a receiver             | A    |
      | the state as a receiver             | B    |
      | the state kept as any object        | A    |
      | the state kept as any object        | B    |
      | a method of the steps referred to   | A    |
      | a method of the steps referred to   | B    |
      | a list that a lambda would fill     | A    |
      | a list that a lambda would fill     | B    |
      | a field that gets another list      | A    |
      | a field that gets another list      | B    |
      | a copy or the list itself           | A    |
      | a copy or the list itself           | B    |
      | a list sorted                       | A    |
      | a list sorted                       | B    |
      | an array copied                     | A    |
      | an array copied                     | B    |
      | a field set by reflection           | A    |
      | a field set by reflection           | B    |
      | a grid                              | A    |
      | a grid                              | B    |
      | the state given to a helper as any  | A    |
      | the state given to a helper as any  | B    |
      | the state from a helper as any      | A    |
      | the state from a helper as any      | B    |
      | the state in a list of a lambda     | A    |
      | the state in a list of a lambda     | B    |
      | the state in a text of a lambda     | A    |
      | the state in a text of a lambda     | B    |
      | the state held by a new object      | A    |
      | the state held by a new object      | B    |
      | a double that a lambda would make   | A    |
      | a double that a lambda would make   | B    |
      | two lambdas on one state            | A    |
      | two lambdas on one state            | B    |
      | a write before or after a call      | A    |
      | a write before or after a call      | B    |
      | a read before or after a call       | A    |
      | a read before or after a call       | B    |
      | which of two lists is changed       | A    |
      | which of two lists is changed       | B    |
      | a view made before the list went    | A    |
      | a view made before the list went    | B    |
      | an array read after its list went   | A    |
      | an array read after its list went   | B    |
      | a builder read afterwards           | A    |
      | a builder read afterwards           | B    |
      | a lambda called or handed over      | A    |
      | a lambda called or handed over      | B    |
      | functions composed                  | A    |
      | functions composed                  | B    |
      | the state chosen by a lambda        | A    |
      | the state chosen by a lambda        | B    |
      | the state chosen last by a lambda   | A    |
      | the state chosen last by a lambda   | B    |
      | the state in a variable of a lambda | A    |
      | the state in a variable of a lambda | B    |
      | the state that a lambda would store | A    |
      | the state that a lambda would store | B    |
      | the state that a lambda would add   | A    |
      | the state that a lambda would add   | B    |
      | the steps themselves sent           | A    |
      | the steps themselves sent           | B    |
      | the state read two helpers deep     | A    |
      | the state read two helpers deep     | B    |
      | a double of a double                | A    |
      | a double of a double                | B    |
      | a subclass that reads the state     | A    |
      | a subclass that reads the state     | B    |
      | a subclass and a later write        | A    |
      | a subclass and a later write        | B    |
      | a constructor referred to           | A    |
      | a constructor referred to           | B    |
      | a list in a map in a list           | A    |
      | a list in a map in a list           | B    |
      | a list put into a shared list       | A    |
      | a list put into a shared list       | B    |
      | an object put into a shared object  | A    |
      | an object put into a shared object  | B    |
      | a list that holds itself            | A    |
      | a list that holds itself            | B    |
      | a static that a lambda would read   | A    |
      | a static that a lambda would read   | B    |
