Feature: Libraries

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <step>
    Then the desk closes

    Examples:
      | pair                            | side | step |
      | same or equal                   | A    | A    |
      | same or equal                   | B    | B    |
      | a delta                         | A    | A    |
      | a delta                         | B    | B    |
      | exactly this exception          | A    | A    |
      | exactly this exception          | B    | B    |
      | an assumption                   | A    | A    |
      | an assumption                   | B    | B    |
      | a comparator set aside          | A    | A    |
      | a comparator set aside          | B    | B    |
      | soft assertions dropped         | A    | A    |
      | soft assertions dropped         | B    | B    |
      | a matcher denied                | A    | A    |
      | a matcher denied                | B    | B    |
      | how often a mock is used        | A    | A    |
      | how often a mock is used        | B    | B    |
      | an answer that is not asked for | A    | A    |
      | an answer that is not asked for | B    | B    |
      | a lenient mapper                | A    | A    |
      | a lenient mapper                | B    | B    |
      | a child node changed            | A    | A    |
      | a child node changed            | B    | B    |
      | credentials dropped             | A    | A    |
      | credentials dropped             | B    | B    |
      | a list expected                 | A    | A    |
      | a list expected                 | B    | B    |
      | a null of another type          | A    | A    |
      | a null of another type          | B    | B    |
      | one header twice                | A    | A    |
      | one header twice                | B    | B    |
      | a logger verified               | A    | A    |
      | a logger verified               | B    | B    |
      | a format that demands a number  | A    | A    |
      | a format that demands a number  | B    | B    |
      | all of several                  | A    | A    |
      | all of several                  | B    | B    |
      | a time limit                    | A    | A    |
      | a time limit                    | B    | B    |
      | whose equals                    | A    | A    |
      | whose equals                    | B    | B    |
      | arrays or their references      | A    | A    |
      | arrays or their references      | B    | B    |
      | any order                       | A    | A    |
      | any order                       | B    | B    |
      | a stream that stops early       | A    | A    |
      | a stream that stops early       | B    | B    |
      | a stream of text captured       | A    | A    |
      | a stream of text captured       | B    | B    |
