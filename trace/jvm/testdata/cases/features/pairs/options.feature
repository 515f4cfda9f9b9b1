Feature: Options

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                           | side |
      | a box or a number expected     | A    |
      | a box or a number expected     | B    |
      | not the same or not equal      | A    |
      | not the same or not equal      | B    |
      | a length or the elements       | A    |
      | a length or the elements       | B    |
      | a wider exception              | A    |
      | a wider exception              | B    |
      | a lambda that is not run       | A    |
      | a lambda that is not run       | B    |
      | white space ignored            | A    |
      | white space ignored            | B    |
      | any or every element           | A    |
      | any or every element           | B    |
      | null or empty                  | A    |
      | null or empty                  | B    |
      | a box that may be null         | A    |
      | a box that may be null         | B    |
      | a size matcher                 | A    |
      | a size matcher                 | B    |
      | near or exact                  | A    |
      | near or exact                  | B    |
      | a matcher of a type            | A    |
      | a matcher of a type            | B    |
      | a captor that is not read      | A    |
      | a captor that is not read      | B    |
      | calls that are forgotten       | A    |
      | calls that are forgotten       | B    |
      | a mock that throws             | A    |
      | a mock that throws             | B    |
      | a field of any type            | A    |
      | a field of any type            | B    |
      | a tree or a map                | A    |
      | a tree or a map                | B    |
      | a reply that is logged         | A    |
      | a reply that is logged         | B    |
      | a size or an element of a body | A    |
      | a size or an element of a body | B    |
      | a time for the reply           | A    |
      | a time for the reply           | B    |
      | a result that is returned      | A    |
      | a result that is returned      | B    |
      | a header that is missing       | A    |
      | a header that is missing       | B    |
