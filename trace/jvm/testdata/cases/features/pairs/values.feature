Feature: Values

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <step>
    Then the desk closes

    Examples:
      | pair                              | side | step |
      | two zeros                         | A    | A    |
      | two zeros                         | B    | B    |
      | a scale                           | A    | A    |
      | a scale                           | B    | B    |
      | an int or a long                  | A    | A    |
      | an int or a long                  | B    | B    |
      | a char or its code                | A    | A    |
      | a char or its code                | B    | B    |
      | an overflow                       | A    | A    |
      | an overflow                       | B    | B    |
      | a narrowing                       | A    | A    |
      | a narrowing                       | B    | B    |
      | not less or at least              | A    | A    |
      | not less or at least              | B    | B    |
      | a division dropped                | A    | A    |
      | a division dropped                | B    | B    |
      | an element dropped                | A    | A    |
      | an element dropped                | B    | B    |
      | an unboxing dropped               | A    | A    |
      | an unboxing dropped               | B    | B    |
      | a field read early                | A    | A    |
      | a field read early                | B    | B    |
      | a constant of production          | A    | A    |
      | a constant of production          | B    | B    |
      | a null or its name                | A    | A    |
      | a null or its name                | B    | B    |
      | a small box in a list             | A    | A    |
      | a small box in a list             | B    | B    |
      | the order of a map                | A    | A    |
      | the order of a map                | B    | B    |
      | a null refused by a list          | A    | A    |
      | a null refused by a list          | B    | B    |
      | a key from production             | A    | A    |
      | a key from production             | B    | B    |
      | a shift                           | A    | A    |
      | a shift                           | B    | B    |
      | a cast or a test                  | A    | A    |
      | a cast or a test                  | B    | B    |
      | a cast in a lambda                | A    | A    |
      | a cast in a lambda                | B    | B    |
      | a size from production            | A    | A    |
      | a size from production            | B    | B    |
      | a static field of production      | A    | A    |
      | a static field of production      | B    | B    |
      | a constant in a text              | A    | A    |
      | a constant in a text              | B    | B    |
      | an ordinal                        | A    | A    |
      | an ordinal                        | B    | B    |
      | the default locale                | A    | A    |
      | the default locale                | B    | B    |
      | a text that may be null           | A    | A    |
      | a text that may be null           | B    | B    |
      | a boolean as text                 | A    | A    |
      | a boolean as text                 | B    | B    |
      | two texts or one                  | A    | A    |
      | two texts or one                  | B    | B    |
      | an overload                       | A    | A    |
      | an overload                       | B    | B    |
      | an array of another type          | A    | A    |
      | an array of another type          | B    | B    |
      | a number stored in an array       | A    | A    |
      | a number stored in an array       | B    | B    |
      | a default that is a member        | A    | A    |
      | a default that is a member        | B    | B    |
      | a set of what production gave     | A    | A    |
      | a set of what production gave     | B    | B    |
      | boxes of two widths               | A    | A    |
      | boxes of two widths               | B    | B    |
      | more or at least                  | A    | A    |
      | more or at least                  | B    | B    |
      | an increment                      | A    | A    |
      | an increment                      | B    | B    |
      | a key that is a value             | A    | A    |
      | a key that is a value             | B    | B    |
      | a literal beside an answer        | A    | A    |
      | a literal beside an answer        | B    | B    |
      | two equal answers                 | A    | A    |
      | two equal answers                 | B    | B    |
      | an enum beside an answer          | A    | A    |
      | an enum beside an answer          | B    | B    |
      | an answer replaced                | A    | A    |
      | an answer replaced                | B    | B    |
      | a part of a split text            | A    | A    |
      | a part of a split text            | B    | B    |
      | a number in local digits          | A    | A    |
      | a number in local digits          | B    | B    |
      | an escaped percent sign           | A    | A    |
      | an escaped percent sign           | B    | B    |
      | a float or a double               | A    | A    |
      | a float or a double               | B    | B    |
      | a remainder                       | A    | A    |
      | a remainder                       | B    | B    |
      | the sides of a difference         | A    | A    |
      | the sides of a difference         | B    | B    |
      | which is less                     | A    | A    |
      | which is less                     | B    | B    |
      | an enum as text                   | A    | A    |
      | an enum as text                   | B    | B    |
      | a length read                     | A    | A    |
      | a length read                     | B    | B    |
      | a switch on an answer             | A    | A    |
      | a switch on an answer             | B    | B    |
      | a byte or an int                  | A    | A    |
      | a byte or an int                  | B    | B    |
      | a true or a one                   | A    | A    |
      | a true or a one                   | B    | B    |
      | half of a surrogate pair          | A    | A    |
      | half of a surrogate pair          | B    | B    |
      | an empty list or none             | A    | A    |
      | an empty list or none             | B    | B    |
      | a list that can change or not     | A    | A    |
      | a list that can change or not     | B    | B    |
      | a box compared by reference       | A    | A    |
      | a box compared by reference       | B    | B    |
      | a start that may be null          | A    | A    |
      | a start that may be null          | B    | B    |
      | an absolute value                 | A    | A    |
      | an absolute value                 | B    | B    |
      | a trimmed text                    | A    | A    |
      | a trimmed text                    | B    | B    |
      | a number as text                  | A    | A    |
      | a number as text                  | B    | B    |
      | a character appended              | A    | A    |
      | a character appended              | B    | B    |
      | a builder that starts with a text | A    | A    |
      | a builder that starts with a text | B    | B    |
      | a member removed                  | A    | A    |
      | a member removed                  | B    | B    |
      | a date                            | A    | A    |
      | a date                            | B    | B    |
      | a moment from now                 | A    | A    |
      | a moment from now                 | B    | B    |
      | a character set                   | A    | A    |
      | a character set                   | B    | B    |
      | a class                           | A    | A    |
      | a class                           | B    | B    |
      | an enum with a body               | A    | A    |
      | an enum with a body               | B    | B    |
