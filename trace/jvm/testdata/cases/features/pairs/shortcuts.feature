Feature: Shortcuts

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                          | side |
      | an answer as a pattern        | A    |
      | an answer as a pattern        | B    |
      | a view that is printed        | A    |
      | a view that is printed        | B    |
      | an answer in the report       | A    |
      | an answer in the report       | B    |
      | an attachment                 | A    |
      | an attachment                 | B    |
      | a literal or its copy         | A    |
      | a literal or its copy         | B    |
      | one box or two                | A    |
      | one box or two                | B    |
      | an assumption under a handler | A    |
      | an assumption under a handler | B    |
      | a skip under a handler        | A    |
      | a skip under a handler        | B    |
      | a static method stubbed       | A    |
      | a static method stubbed       | B    |
