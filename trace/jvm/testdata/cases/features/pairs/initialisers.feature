Feature: Initialisers

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                            | side |
      | the initialiser of the steps    | A    |
      | the initialiser of the steps    | B    |
      | the initialiser of a helper     | A    |
      | the initialiser of a helper     | B    |
      | the initialiser of a superclass | A    |
      | the initialiser of a superclass | B    |
      | the initialiser of a holder     | A    |
      | the initialiser of a holder     | B    |
      | a table that is only loaded     | A    |
      | a table that is only loaded     | B    |
      | an enum that is only kept       | A    |
      | an enum that is only kept       | B    |
      | an enum as an argument          | A    |
      | an enum as an argument          | B    |
      | a dependency that is not used   | A    |
      | a dependency that is not used   | B    |
      | an initialiser before or after  | A    |
      | an initialiser before or after  | B    |
