Feature: Spring

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                     | side |
      | a step in a proxy        | A    |
      | a step in a proxy        | B    |
      | a bean that is not used  | A    |
      | a bean that is not used  | B    |
      | a setting that is zero   | A    |
      | a setting that is zero   | B    |
      | a setting from a setter  | A    |
      | a setting from a setter  | B    |
      | the same bean            | A    |
      | the same bean            | B    |
      | an optional bean         | A    |
      | an optional bean         | B    |
      | a setting that is null   | A    |
      | a setting that is null   | B    |
      | a bean for a constructor | A    |
      | a bean for a constructor | B    |
