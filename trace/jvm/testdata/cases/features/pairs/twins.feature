Feature: Twins

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                     | side |
      | AssertJ for JUnit        | A    |
      | AssertJ for JUnit        | B    |
      | Hamcrest for JUnit       | A    |
      | Hamcrest for JUnit       | B    |
      | JUnit 4 for TestNG       | A    |
      | JUnit 4 for TestNG       | B    |
      | a boolean for JUnit      | A    |
      | a boolean for JUnit      | B    |
      | a long compared          | A    |
      | a long compared          | B    |
      | a box compared           | A    |
      | a box compared           | B    |
      | a text compared          | A    |
      | a text compared          | B    |
      | an enum compared         | A    |
      | an enum compared         | B    |
      | careful and careless     | A    |
      | careful and careless     | B    |
      | a text joined            | A    |
      | a text joined            | B    |
      | a value kept in a map    | A    |
      | a value kept in a map    | B    |
      | a loop over own data     | A    |
      | a loop over own data     | B    |
      | a log line               | A    |
      | a log line               | B    |
      | the same handler         | A    |
      | the same handler         | B    |
      | the same lambda          | A    |
      | the same lambda          | B    |
      | a switch on a known enum | A    |
      | a switch on a known enum | B    |
      | a request built two ways | A    |
      | a request built two ways | B    |
      | REST Assured in a helper | A    |
      | REST Assured in a helper | B    |
      | a resource closed        | A    |
      | a resource closed        | B    |
      | a synchronized block     | A    |
      | a synchronized block     | B    |
      | a text formatted         | A    |
      | a text formatted         | B    |
