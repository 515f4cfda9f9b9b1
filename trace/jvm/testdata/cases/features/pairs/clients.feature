Feature: Clients

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                          | side |
      | anything or any text          | A    |
      | anything or any text          | B    |
      | sooner or later               | A    |
      | sooner or later               | B    |
      | an annotated target           | A    |
      | an annotated target           | B    |
      | a path or a child             | A    |
      | a path or a child             | B    |
      | a body that is parsed         | A    |
      | a body that is parsed         | B    |
      | a family of statuses          | A    |
      | a family of statuses          | B    |
      | a matcher that is not applied | A    |
      | a matcher that is not applied | B    |
