Feature: Folded

  Scenario Outline: <pair> <side>
    Given the case "<pair>"
    When <pair> <side>
    Then the desk closes

    Examples:
      | pair                     | side |
      | a constant of a constant | A    |
      | a constant of a constant | B    |
      | a text as a label        | A    |
      | a text as a label        | B    |
      | a constant in a field    | A    |
      | a constant in a field    | B    |
      | a flag in a choice       | A    |
      | a flag in a choice       | B    |
      | a flag in a lambda       | A    |
      | a flag in a lambda       | B    |
      | constants compared       | A    |
      | constants compared       | B    |
