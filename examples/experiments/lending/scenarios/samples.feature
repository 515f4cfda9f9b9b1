Feature: Borrowing

  Scenario: A borrowed book leaves the shelf
    Given an open library
    And the book "Middlemarch"
    And the member Ann
    When Ann borrows "Middlemarch"
    Then "Middlemarch" is not on the shelf

  Scenario: A book that is out cannot be lent again
    Given an open library
    And the book "Persuasion"
    And the member Ann
    And the member Bob
    When Ann borrows "Persuasion"
    And Bob borrows "Persuasion"
    Then the loan is refused
    And Bob holds 0 books

  Scenario: Borrowing stops at the limit
    Given an open library
    And a limit of 2 books
    And the book "Emma"
    And the book "Dune"
    And the book "Ulysses"
    And the member Ann
    When Ann borrows "Emma"
    And Ann borrows "Dune"
    And Ann borrows "Ulysses"
    Then the loan is refused
    And Ann holds 2 books

  Scenario: A title the library does not own
    Given an open library
    And the member Ann
    When Ann borrows "Necronomicon"
    Then the loan is refused

  Scenario: Returning a book ends the loan
    Given an open library
    And the book "Emma"
    And the member Ann
    When Ann borrows "Emma"
    And Ann returns "Emma"
    Then Ann holds 0 books
    And "Emma" is on the shelf

  Scenario: A returned book can go out to someone else
    Given an open library
    And the book "Emma"
    And the member Ann
    And the member Bob
    When Ann borrows "Emma"
    And Ann returns "Emma"
    And Bob borrows "Emma"
    Then Bob holds 1 book

  Scenario: Members' loans are counted separately
    Given an open library
    And the book "Emma"
    And the book "Dune"
    And the member Ann
    And the member Bob
    When Ann borrows "Emma"
    And Bob borrows "Dune"
    Then Ann holds 1 book
    And Bob holds 1 book
