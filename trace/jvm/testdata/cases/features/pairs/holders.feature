Feature: Holders

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                                 | side |
      | a constant parsed by a holder        | A    |
      | a constant parsed by a holder        | B    |
      | a holder that is null                | A    |
      | a holder that is null                | B    |
      | the initialiser of an interface      | A    |
      | the initialiser of an interface      | B    |
      | the constructor of an enum           | A    |
      | the constructor of an enum           | B    |
      | a holder of a holder                 | A    |
      | a holder of a holder                 | B    |
      | an object that is only made          | A    |
      | an object that is only made          | B    |
      | a static that is only read           | A    |
      | a static that is only read           | B    |
      | an initialiser that may fail quietly | A    |
      | an initialiser that may fail quietly | B    |
