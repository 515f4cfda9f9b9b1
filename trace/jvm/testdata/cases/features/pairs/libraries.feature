Feature: Libraries

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <step>
    Then the desk closes

    Examples:
      | pair                             | side | step |
      | same or equal                    | A    | A    |
      | same or equal                    | B    | B    |
      | a delta                          | A    | A    |
      | a delta                          | B    | B    |
      | exactly this exception           | A    | A    |
      | exactly this exception           | B    | B    |
      | an assumption                    | A    | A    |
      | an assumption                    | B    | B    |
      | a comparator set aside           | A    | A    |
      | a comparator set aside           | B    | B    |
      | soft assertions dropped          | A    | A    |
      | soft assertions dropped          | B    | B    |
      | a matcher denied                 | A    | A    |
      | a matcher denied                 | B    | B    |
      | how often a mock is used         | A    | A    |
      | how often a mock is used         | B    | B    |
      | an answer that is not asked for  | A    | A    |
      | an answer that is not asked for  | B    | B    |
      | a lenient mapper                 | A    | A    |
      | a lenient mapper                 | B    | B    |
      | a child node changed             | A    | A    |
      | a child node changed             | B    | B    |
      | credentials dropped              | A    | A    |
      | credentials dropped              | B    | B    |
      | a list expected                  | A    | A    |
      | a list expected                  | B    | B    |
      | a null of another type           | A    | A    |
      | a null of another type           | B    | B    |
      | one header twice                 | A    | A    |
      | one header twice                 | B    | B    |
      | a logger verified                | A    | A    |
      | a logger verified                | B    | B    |
      | a format that demands a number   | A    | A    |
      | a format that demands a number   | B    | B    |
      | all of several                   | A    | A    |
      | all of several                   | B    | B    |
      | a time limit                     | A    | A    |
      | a time limit                     | B    | B    |
      | whose equals                     | A    | A    |
      | whose equals                     | B    | B    |
      | arrays or their references       | A    | A    |
      | arrays or their references       | B    | B    |
      | any order                        | A    | A    |
      | any order                        | B    | B    |
      | a stream that stops early        | A    | A    |
      | a stream that stops early        | B    | B    |
      | a stream of text captured        | A    | A    |
      | a stream of text captured        | B    | B    |
      | in this order                    | A    | A    |
      | in this order                    | B    | B    |
      | a value spied on                 | A    | A    |
      | a value spied on                 | B    | B    |
      | a type token                     | A    | A    |
      | a type token                     | B    | B    |
      | a matcher handed on              | A    | A    |
      | a matcher handed on              | B    | B    |
      | a body that is dropped           | A    | A    |
      | a body that is dropped           | B    | B    |
      | what a condition is satisfied by | A    | A    |
      | what a condition is satisfied by | B    | B    |
      | a message made by production     | A    | A    |
      | a message made by production     | B    | B    |
      | a subject that is asserted twice | A    | A    |
      | a subject that is asserted twice | B    | B    |
      | a matcher for any object         | A    | A    |
      | a matcher for any object         | B    | B    |
      | an exception not thrown          | A    | A    |
      | an exception not thrown          | B    | B    |
      | a transaction left open          | A    | A    |
      | a transaction left open          | B    | B    |
      | a builder used again             | A    | A    |
      | a builder used again             | B    | B    |
      | a null allowed by a matcher      | A    | A    |
      | a null allowed by a matcher      | B    | B    |
      | false or not true                | A    | A    |
      | false or not true                | B    | B    |
      | an instance or a cast            | A    | A    |
      | an instance or a cast            | B    | B    |
      | a tree or a typed value          | A    | A    |
      | a tree or a typed value          | B    | B    |
      | no more interactions             | A    | A    |
      | no more interactions             | B    | B    |
      | a redirect not followed          | A    | A    |
      | a redirect not followed          | B    | B    |
      | a description and a value        | A    | A    |
      | a description and a value        | B    | B    |
      | an address from production       | A    | A    |
      | an address from production       | B    | B    |
      | a captured argument              | A    | A    |
      | a captured argument              | B    | B    |
      | a header that is expected        | A    | A    |
      | a header that is expected        | B    | B    |
