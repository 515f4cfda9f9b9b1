Feature: Twins

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <step>
    Then the desk closes

    Examples:
      | pair                     | side | step |
      | AssertJ for JUnit        | A    | A    |
      | AssertJ for JUnit        | B    | B    |
      | Hamcrest for JUnit       | A    | A    |
      | Hamcrest for JUnit       | B    | B    |
      | JUnit 4 for TestNG       | A    | A    |
      | JUnit 4 for TestNG       | B    | B    |
      | a boolean for JUnit      | A    | A    |
      | a boolean for JUnit      | B    | B    |
      | a long compared          | A    | A    |
      | a long compared          | B    | B    |
      | a box compared           | A    | A    |
      | a box compared           | B    | B    |
      | a text compared          | A    | A    |
      | a text compared          | B    | B    |
      | an enum compared         | A    | A    |
      | an enum compared         | B    | B    |
      | careful and careless     | A    | A    |
      | careful and careless     | B    | B    |
      | a text joined            | A    | A    |
      | a text joined            | B    | B    |
      | a value kept in a map    | A    | A    |
      | a value kept in a map    | B    | B    |
      | a loop over own data     | A    | A    |
      | a loop over own data     | B    | B    |
      | a log line               | A    | A    |
      | a log line               | B    | B    |
      | the same handler         | A    | A    |
      | the same handler         | B    | B    |
      | the same lambda          | A    | A    |
      | the same lambda          | B    | B    |
      | a switch on a known enum | A    | A    |
      | a switch on a known enum | B    | B    |
      | a request built two ways | A    | A    |
      | a request built two ways | B    | B    |
      | REST Assured in a helper | A    | A    |
      | REST Assured in a helper | B    | B    |
      | a resource closed        | A    | A    |
      | a resource closed        | B    | B    |
      | a synchronized block     | A    | A    |
      | a synchronized block     | B    | B    |
      | a text formatted         | A    | A    |
      | a text formatted         | B    | B    |
