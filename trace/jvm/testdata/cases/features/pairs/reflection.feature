Feature: Reflection

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                         | side |
      | an inner object serialized   | A    |
      | an inner object serialized   | B    |
      | a lambda serialized          | A    |
      | a lambda serialized          | B    |
      | an anonymous object opened   | A    |
      | an anonymous object opened   | B    |
      | a lambda opened              | A    |
      | a lambda opened              | B    |
      | an object opened by a handle | A    |
      | an object opened by a handle | B    |
      | a lambda opened by a library | A    |
      | a lambda opened by a library | B    |
