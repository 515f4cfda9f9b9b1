Feature: Borrowing

  Scenario: A borrowed book leaves the shelf
    Given an open library
    And the book "Middlemarch"
    And the member Ann
    When Ann borrows "Middlemarch"
    Then "Middlemarch" is not on the shelf

  Scenario: A book that is out cannot be lent again
    Given an open library
    And Ann has "Persuasion" on loan
    And the member Bob
    When Bob borrows "Persuasion"
    Then the loan is refused
    And Bob holds 0 books

  Scenario: A request over the limit is refused
    Given an open library
    And a limit of 1 book
    And Ann has "Emma" on loan
    And the book "Dune"
    When Ann borrows "Dune"
    Then the loan is refused
    And Ann holds 1 book

  Scenario: A title the library does not own
    Given an open library
    And the member Ann
    When Ann borrows "Necronomicon"
    Then the loan is refused

  Scenario: A returned book is back on the shelf
    Given an open library
    And Ann has "Emma" on loan
    When "Emma" is returned 0 days late
    Then "Emma" is on the shelf

  Scenario: A return makes room under the limit
    Given an open library
    And a limit of 1 book
    And Ann has "Emma" on loan
    And the book "Dune"
    When "Emma" is returned 0 days late
    And Ann borrows "Dune"
    Then Ann holds 1 book
    And "Dune" is not on the shelf

  Scenario: The limit is for each member
    Given an open library
    And a limit of 1 book
    And Ann has "Emma" on loan
    And the book "Dune"
    And the member Bob
    When Bob borrows "Dune"
    Then Bob holds 1 book
