Feature: Branches

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <step>
    Then the desk closes

    Examples:
      | pair                             | side | step |
      | the side not taken               | A    | A    |
      | the side not taken               | B    | B    |
      | a variable on that side          | A    | A    |
      | a variable on that side          | B    | B    |
      | a field that it would write      | A    | A    |
      | a field that it would write      | B    | B    |
      | a list that it would fill        | A    | A    |
      | a list that it would fill        | B    | B    |
      | a skip for a failure             | A    | A    |
      | a skip for a failure             | B    | B    |
      | a wider handler                  | A    | A    |
      | a wider handler                  | B    | B    |
      | a longer try                     | A    | A    |
      | a longer try                     | B    | B    |
      | a return in finally              | A    | A    |
      | a return in finally              | B    | B    |
      | an old value kept                | A    | A    |
      | an old value kept                | B    | B    |
      | every name or the first          | A    | A    |
      | every name or the first          | B    | B    |
      | a case not taken                 | A    | A    |
      | a case not taken                 | B    | B    |
      | either of two                    | A    | A    |
      | either of two                    | B    | B    |
      | a helper that would write        | A    | A    |
      | a helper that would write        | B    | B    |
      | a helper that would read         | A    | A    |
      | a helper that would read         | B    | B    |
      | an assumption before the failure | A    | A    |
      | an assumption before the failure | B    | B    |
      | a failure turned into a skip     | A    | A    |
      | a failure turned into a skip     | B    | B    |
      | a cast that may fail quietly     | A    | A    |
      | a cast that may fail quietly     | B    | B    |
      | the title by a method reference  | A    | A    |
      | the title by a method reference  | B    | B    |
      | the title by a library in a try  | A    | A    |
      | the title by a library in a try  | B    | B    |
