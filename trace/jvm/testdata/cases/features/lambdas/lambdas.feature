Feature: The lambda style

  Scenario Outline: <title>
    Given the case "<case>"
    When <step>
    Then it has 1

    Examples:
      | title                | case   | step                         |
      | Twelve by lambda     | twin   | the desk takes 12            |
      | A dozen by lambda    | twin   | the desk takes a dozen       |
      | A small one          | size   | the desk takes a small one   |
      | A large one          | size   | the desk takes a large one   |
      | One title on paper   | paper  | the title is written down    |
      | Another one on paper | paper  | the title is written down    |
      | An answer sent back  | answer | the desk takes what is asked |

  Scenario: An answer known before
    Given the case "answer"
    When the desk is asked
    And the desk takes what is known
    Then it has 1

  Scenario Outline: Rows with the suffix <suffix>
    Given the suffix <suffix>
    When the desk takes rows:
      | name |
      | a    |
    Then it has 1

    Examples:
      | suffix |
      | x      |
      | y      |
