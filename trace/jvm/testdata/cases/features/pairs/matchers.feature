Feature: Matchers

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                  | side |
      | an iterable or a list | A    |
      | an iterable or a list | B    |
      | lines as patterns     | A    |
      | lines as patterns     | B    |
      | only or exactly       | A    |
      | only or exactly       | B    |
      | close or equal        | A    |
      | close or equal        | B    |
      | a chain that goes on  | A    |
      | a chain that goes on  | B    |
      | a comparator first    | A    |
      | a comparator first    | B    |
      | items or all items    | A    |
      | items or all items    | B    |
      | any letter case       | A    |
      | any letter case       | B    |
