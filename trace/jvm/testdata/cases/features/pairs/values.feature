Feature: Values

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                              | side |
      | two zeros                         | A    |
      | two zeros                         | B    |
      | a scale                           | A    |
      | a scale                           | B    |
      | an int or a long                  | A    |
      | an int or a long                  | B    |
      | a char or its code                | A    |
      | a char or its code                | B    |
      | an overflow                       | A    |
      | an overflow                       | B    |
      | a narrowing                       | A    |
      | a narrowing                       | B    |
      | not less or at least              | A    |
      | not less or at least              | B    |
      | a division dropped                | A    |
      | a division dropped                | B    |
      | an element dropped                | A    |
      | an element dropped                | B    |
      | an unboxing dropped               | A    |
      | an unboxing dropped               | B    |
      | a field read early                | A    |
      | a field read early                | B    |
      | a constant of production          | A    |
      | a constant of production          | B    |
      | a null or its name                | A    |
      | a null or its name                | B    |
      | a small box in a list             | A    |
      | a small box in a list             | B    |
      | the order of a map                | A    |
      | the order of a map                | B    |
      | a null refused by a list          | A    |
      | a null refused by a list          | B    |
      | a key from production             | A    |
      | a key from production             | B    |
      | a shift                           | A    |
      | a shift                           | B    |
      | a cast or a test                  | A    |
      | a cast or a test                  | B    |
      | a cast in a lambda                | A    |
      | a cast in a lambda                | B    |
      | a size from production            | A    |
      | a size from production            | B    |
      | a static field of production      | A    |
      | a static field of production      | B    |
      | a constant in a text              | A    |
      | a constant in a text              | B    |
      | an ordinal                        | A    |
      | an ordinal                        | B    |
      | the default locale                | A    |
      | the default locale                | B    |
      | a text that may be null           | A    |
      | a text that may be null           | B    |
      | a boolean as text                 | A    |
      | a boolean as text                 | B    |
      | two texts or one                  | A    |
      | two texts or one                  | B    |
      | an overload                       | A    |
      | an overload                       | B    |
      | an array of another type          | A    |
      | an array of another type          | B    |
      | a number stored in an array       | A    |
      | a number stored in an array       | B    |
      | a default that is a member        | A    |
      | a default that is a member        | B    |
      | a set of what production gave     | A    |
      | a set of what production gave     | B    |
      | boxes of two widths               | A    |
      | boxes of two widths               | B    |
      | more or at least                  | A    |
      | more or at least                  | B    |
      | an increment                      | A    |
      | an increment                      | B    |
      | a key that is a value             | A    |
      | a key that is a value             | B    |
      | a literal beside an answer        | A    |
      | a literal beside an answer        | B    |
      | two equal answers                 | A    |
      | two equal answers                 | B    |
      | an enum beside an answer          | A    |
      | an enum beside an answer          | B    |
      | an answer replaced                | A    |
      | an answer replaced                | B    |
      | a part of a split text            | A    |
      | a part of a split text            | B    |
      | a number in local digits          | A    |
      | a number in local digits          | B    |
      | an escaped percent sign           | A    |
      | an escaped percent sign           | B    |
      | a float or a double               | A    |
      | a float or a double               | B    |
      | a remainder                       | A    |
      | a remainder                       | B    |
      | the sides of a difference         | A    |
      | the sides of a difference         | B    |
      | which is less                     | A    |
      | which is less                     | B    |
      | an enum as text                   | A    |
      | an enum as text                   | B    |
      | a length read                     | A    |
      | a length read                     | B    |
      | a switch on an answer             | A    |
      | a switch on an answer             | B    |
      | a byte or an int                  | A    |
      | a byte or an int                  | B    |
      | a true or a one                   | A    |
      | a true or a one                   | B    |
      | half of a surrogate pair          | A    |
      | half of a surrogate pair          | B    |
      | an empty list or none             | A    |
      | an empty list or none             | B    |
      | a list that can change or not     | A    |
      | a list that can change or not     | B    |
      | a box compared by reference       | A    |
      | a box compared by reference       | B    |
      | a start that may be null          | A    |
      | a start that may be null          | B    |
      | an absolute value                 | A    |
      | an absolute value                 | B    |
      | a trimmed text                    | A    |
      | a trimmed text                    | B    |
      | a number as text                  | A    |
      | a number as text                  | B    |
      | a character appended              | A    |
      | a character appended              | B    |
      | a builder that starts with a text | A    |
      | a builder that starts with a text | B    |
      | a member removed                  | A    |
      | a member removed                  | B    |
      | a date                            | A    |
      | a date                            | B    |
      | a moment from now                 | A    |
      | a moment from now                 | B    |
      | a character set                   | A    |
      | a character set                   | B    |
      | a class                           | A    |
      | a class                           | B    |
      | an enum with a body               | A    |
      | an enum with a body               | B    |
