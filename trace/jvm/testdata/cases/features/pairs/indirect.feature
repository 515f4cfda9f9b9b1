Feature: Indirect

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                                      | side |
      | an initialiser by a method reference      | A    |
      | an initialiser by a method reference      | B    |
      | an initialiser in a lambda that is called | A    |
      | an initialiser in a lambda that is called | B    |
      | an initialiser on the side not taken      | A    |
      | an initialiser on the side not taken      | B    |
      | an initialiser with a helper              | A    |
      | an initialiser with a helper              | B    |
      | an initialiser that sets production       | A    |
      | an initialiser that sets production       | B    |
      | a class named or loaded                   | A    |
      | a class named or loaded                   | B    |
      | an enum among own data                    | A    |
      | an enum among own data                    | B    |
      | an inherited method with a constant       | A    |
      | an inherited method with a constant       | B    |
      | a sum as a label                          | A    |
      | a sum as a label                          | B    |
      | a constant as a bound                     | A    |
      | a constant as a bound                     | B    |
      | a constant as a size                      | A    |
      | a constant as a size                      | B    |
      | a constant as a key                       | A    |
      | a constant as a key                       | B    |
      | a constant as a pattern                   | A    |
      | a constant as a pattern                   | B    |
      | an assumption of AssertJ under a handler  | A    |
      | an assumption of AssertJ under a handler  | B    |
      | an array that is printed                  | A    |
      | an array that is printed                  | B    |
      | a length that is logged                   | A    |
      | a length that is logged                   | B    |
      | a number that is printed as one           | A    |
      | a number that is printed as one           | B    |
      | a copy in an array                        | A    |
      | a copy in an array                        | B    |
      | a copy that a lambda holds                | A    |
      | a copy that a lambda holds                | B    |
