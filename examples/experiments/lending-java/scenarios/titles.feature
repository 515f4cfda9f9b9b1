Feature: Everyday lending

  Scenario: Twenty days late costs five euros
    Given the fine is 25 cents a day
    When a book is returned 20 days late
    Then the fine is 500 cents

  Scenario: A card shows every loan
    Given a member named "Alice"
    And the catalogue has the book "Dune"
    And the catalogue has the book "Emma"
    When "Alice" borrows "Dune" at the desk
    And "Alice" borrows "Emma" at the desk
    Then the card of "Alice" shows:
      | Dune |
      | Emma |

  Scenario: Lending a book over the counter
    Given a member named "Alice"
    And the catalogue has the book "Dune"
    When "Alice" borrows "Dune" at the desk
    Then "Dune" is on loan to "Alice"

  Scenario: Writing down some damage
    Given the catalogue has the book "Dune"
    When the librarian records the damage "torn cover" on "Dune"
    Then the notes on "Dune" say "torn cover"

  Scenario: The last day of grace
    Given the fine is 25 cents a day
    And a grace period of 2 days
    When a book is returned 2 days late
    Then the fine is 0 cents

  Scenario: A small capped fine
    Given the fine is 25 cents a day
    And fines are capped at 500 cents
    When a book is returned 25 days late
    Then the fine is 500 cents

  Scenario: A note in capitals is kept whole
    Given the catalogue has the book "Dune"
    When the librarian adds the note "DO NOT LEND TO SCHOOLS" to "Dune"
    Then the notes on "Dune" say "DO NOT LEND TO SCHOOLS"

  Scenario: The shelf and the card agree
    Given a member named "Alice"
    And the catalogue has the book "Dune"
    When "Alice" borrows "Dune" at the desk
    Then "Dune" is not on the shelf
    And the card of "Alice" shows:
      | Dune |
