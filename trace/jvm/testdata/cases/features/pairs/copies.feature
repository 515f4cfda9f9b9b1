Feature: Copies

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                          | side |
      | a box twice in a list         | A    |
      | a box twice in a list         | B    |
      | a key built once or twice     | A    |
      | a key built once or twice     | B    |
      | an answer boxed once or twice | A    |
      | an answer boxed once or twice | B    |
      | an answer or its copy         | A    |
      | an answer or its copy         | B    |
      | a literal in a map            | A    |
      | a literal in a map            | B    |
      | the zero of a library         | A    |
      | the zero of a library         | B    |
