Feature: Chains

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                           | side |
      | a subject without an assertion | A    |
      | a subject without an assertion | B    |
      | a description for an assertion | A    |
      | a description for an assertion | B    |
      | equals for an assertion        | A    |
      | equals for an assertion        | B    |
      | a cause or a message           | A    |
      | a cause or a message           | B    |
      | a matcher that is only made    | A    |
      | a matcher that is only made    | B    |
      | any or all matchers            | A    |
      | any or all matchers            | B    |
      | an instance that is dropped    | A    |
      | an instance that is dropped    | B    |
      | a supplier that is not asked   | A    |
      | a supplier that is not asked   | B    |
      | once or at least once          | A    |
      | once or at least once          | B    |
      | a start or the whole           | A    |
      | a start or the whole           | B    |
      | a verification without a call  | A    |
      | a verification without a call  | B    |
      | a missing node or null         | A    |
      | a missing node or null         | B    |
      | a number or its text           | A    |
      | a number or its text           | B    |
      | a content type                 | A    |
      | a content type                 | B    |
      | a status extracted             | A    |
      | a status extracted             | B    |
      | a body that is only fetched    | A    |
      | a body that is only fetched    | B    |
      | a header that exists           | A    |
      | a header that exists           | B    |
