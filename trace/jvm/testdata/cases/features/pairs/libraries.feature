Feature: Libraries

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                             | side |
      | same or equal                    | A    |
      | same or equal                    | B    |
      | a delta                          | A    |
      | a delta                          | B    |
      | exactly this exception           | A    |
      | exactly this exception           | B    |
      | an assumption                    | A    |
      | an assumption                    | B    |
      | a comparator set aside           | A    |
      | a comparator set aside           | B    |
      | soft assertions dropped          | A    |
      | soft assertions dropped          | B    |
      | a matcher denied                 | A    |
      | a matcher denied                 | B    |
      | how often a mock is used         | A    |
      | how often a mock is used         | B    |
      | an answer that is not asked for  | A    |
      | an answer that is not asked for  | B    |
      | a lenient mapper                 | A    |
      | a lenient mapper                 | B    |
      | a child node changed             | A    |
      | a child node changed             | B    |
      | credentials dropped              | A    |
      | credentials dropped              | B    |
      | a list expected                  | A    |
      | a list expected                  | B    |
      | a null of another type           | A    |
      | a null of another type           | B    |
      | one header twice                 | A    |
      | one header twice                 | B    |
      | a logger verified                | A    |
      | a logger verified                | B    |
      | a format that demands a number   | A    |
      | a format that demands a number   | B    |
      | all of several                   | A    |
      | all of several                   | B    |
      | a time limit                     | A    |
      | a time limit                     | B    |
      | whose equals                     | A    |
      | whose equals                     | B    |
      | arrays or their references       | A    |
      | arrays or their references       | B    |
      | any order                        | A    |
      | any order                        | B    |
      | a stream that stops early        | A    |
      | a stream that stops early        | B    |
      | a stream of text captured        | A    |
      | a stream of text captured        | B    |
      | in this order                    | A    |
      | in this order                    | B    |
      | a value spied on                 | A    |
      | a value spied on                 | B    |
      | a type token                     | A    |
      | a type token                     | B    |
      | a matcher handed on              | A    |
      | a matcher handed on              | B    |
      | a body that is dropped           | A    |
      | a body that is dropped           | B    |
      | what a condition is satisfied by | A    |
      | what a condition is satisfied by | B    |
      | a message made by production     | A    |
      | a message made by production     | B    |
      | a subject that is asserted twice | A    |
      | a subject that is asserted twice | B    |
      | a matcher for any object         | A    |
      | a matcher for any object         | B    |
      | an exception not thrown          | A    |
      | an exception not thrown          | B    |
      | a transaction left open          | A    |
      | a transaction left open          | B    |
      | a builder used again             | A    |
      | a builder used again             | B    |
      | a null allowed by a matcher      | A    |
      | a null allowed by a matcher      | B    |
      | false or not true                | A    |
      | false or not true                | B    |
      | an instance or a cast            | A    |
      | an instance or a cast            | B    |
      | a tree or a typed value          | A    |
      | a tree or a typed value          | B    |
      | no more interactions             | A    |
      | no more interactions             | B    |
      | a redirect not followed          | A    |
      | a redirect not followed          | B    |
      | a description and a value        | A    |
      | a description and a value        | B    |
      | an address from production       | A    |
      | an address from production       | B    |
      | a captured argument              | A    |
      | a captured argument              | B    |
      | a header that is expected        | A    |
      | a header that is expected        | B    |
