Feature: Sharing

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <step>
    Then the desk closes

    Examples:
      | pair                            | side | step |
      | double braces                   | A    | A    |
      | double braces                   | B    | B    |
      | a list changed afterwards       | A    | A    |
      | a list changed afterwards       | B    | B    |
      | a list read afterwards          | A    | A    |
      | a list read afterwards          | B    | B    |
      | one object or two               | A    | A    |
      | one object or two               | B    | B    |
      | what a lambda would read        | A    | A    |
      | what a lambda would read        | B    | B    |
      | what a lambda would write       | A    | A    |
      | what a lambda would write       | B    | B    |
      | an array behind a list          | A    | A    |
      | an array behind a list          | B    | B    |
      | a static field                  | A    | A    |
      | a static field                  | B    | B    |
      | what a stub would throw         | A    | A    |
      | what a stub would throw         | B    | B    |
      | a lambda that can be serialized | A    | A    |
      | a lambda that can be serialized | B    | B    |
      | a captured value                | A    | A    |
      | a captured value                | B    | B    |
      | captured values swapped         | A    | A    |
      | captured values swapped         | B    | B    |
      | a cycle                         | A    | A    |
      | a cycle                         | B    | B    |
      | a field set afterwards          | A    | A    |
      | a field set afterwards          | B    | B    |
      | a builder changed afterwards    | A    | A    |
      | a builder changed afterwards    | B    | B    |
      | a view of a map                 | A    | A    |
      | a view of a map                 | B    | B    |
      | an inner list                   | A    | A    |
      | an inner list                   | B    | B    |
      | an iterator moved on            | A    | A    |
      | an iterator moved on            | B    | B    |
      | a thread of its own             | A    | A    |
      | a thread of its own             | B    | B    |
      | a lock of production            | A    | A    |
      | a lock of production            | B    | B    |
