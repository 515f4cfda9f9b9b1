Feature: Everyday lending

  Scenario: A small capped fine
    Given the fine is 25 cents a day
    And fines are capped at 500 cents
    When a book is returned 25 days late
    Then the fine is 500 cents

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

  Scenario: A hold gives a ticket
    Given a member named "Alice"
    And the catalogue has the book "Dune"
    When "Alice" places a hold on "Dune"
    Then she is given a hold ticket

  Scenario: A new book is shelved
    Given an empty catalogue
    When the librarian adds the book "Dune"
    Then "Dune" is on the shelf

  Scenario: Weeks are seven days
    Given the fine is 25 cents a day
    When a book is returned 2 weeks late
    Then the fine is the same as for 14 days

  Scenario: Reserving over the counter
    Given a member named "Alice"
    And a member named "Bob"
    And the catalogue has the book "Dune"
    And "Bob" has borrowed "Dune"
    When "Alice" reserves "Dune" at the desk
    Then "Dune" is reserved for "Alice"

  Scenario: Un nouveau livre est en rayon
    Given un catalogue vide
    When la bibliothécaire ajoute le livre "Germinal"
    Then "Germinal" est en rayon
