Feature: Values

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <step>
    Then the desk closes

    Examples:
      | pair                         | side | step |
      | two zeros                    | A    | A    |
      | two zeros                    | B    | B    |
      | a scale                      | A    | A    |
      | a scale                      | B    | B    |
      | an int or a long             | A    | A    |
      | an int or a long             | B    | B    |
      | a char or its code           | A    | A    |
      | a char or its code           | B    | B    |
      | an overflow                  | A    | A    |
      | an overflow                  | B    | B    |
      | a narrowing                  | A    | A    |
      | a narrowing                  | B    | B    |
      | not less or at least         | A    | A    |
      | not less or at least         | B    | B    |
      | a division dropped           | A    | A    |
      | a division dropped           | B    | B    |
      | an element dropped           | A    | A    |
      | an element dropped           | B    | B    |
      | an unboxing dropped          | A    | A    |
      | an unboxing dropped          | B    | B    |
      | a field read early           | A    | A    |
      | a field read early           | B    | B    |
      | a constant of production     | A    | A    |
      | a constant of production     | B    | B    |
      | a null or its name           | A    | A    |
      | a null or its name           | B    | B    |
      | a small box in a list        | A    | A    |
      | a small box in a list        | B    | B    |
      | the order of a map           | A    | A    |
      | the order of a map           | B    | B    |
      | a null refused by a list     | A    | A    |
      | a null refused by a list     | B    | B    |
      | a key from production        | A    | A    |
      | a key from production        | B    | B    |
      | a shift                      | A    | A    |
      | a shift                      | B    | B    |
      | a cast or a test             | A    | A    |
      | a cast or a test             | B    | B    |
      | a cast in a lambda           | A    | A    |
      | a cast in a lambda           | B    | B    |
      | a size from production       | A    | A    |
      | a size from production       | B    | B    |
      | a static field of production | A    | A    |
      | a static field of production | B    | B    |
      | a constant in a text         | A    | A    |
      | a constant in a text         | B    | B    |
      | an ordinal                   | A    | A    |
      | an ordinal                   | B    | B    |
      | the default locale           | A    | A    |
      | the default locale           | B    | B    |
      | a text that may be null      | A    | A    |
      | a text that may be null      | B    | B    |
