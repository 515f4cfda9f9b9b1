Feature: Constants

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                   | side |
      | a check behind a flag  | A    |
      | a check behind a flag  | B    |
      | a check behind a limit | A    |
      | a check behind a limit | B    |
      | a constant as a label  | A    |
      | a constant as a label  | B    |
