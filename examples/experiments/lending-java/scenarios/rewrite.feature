Feature: Loans, fines and the catalogue

  Scenario: Thirty days overdue is enough for a suspension
    Given an open library
    And Ned has "Persuasion" on loan
    When Ned hands in "Persuasion" 30 days overdue
    Then Ned's membership is suspended

  Scenario: The first loan stands when a second is asked for
    Given an open library
    And the book "Pnin"
    And Jo has "Lolita" on loan
    And a limit of 1 book
    When Jo borrows "Pnin"
    Then "Lolita" is not on the shelf

  Scenario: Cents to the euro
    Given an open library
    Then 100 cents make one euro

  Scenario: A search counts the matching titles
    Given an open library
    And the book "Utopia"
    And the book "War and Peace"
    And the book "The Art of War"
    And the book "War of the Worlds"
    When I search for "War"
    Then I find 3 books

  Scenario: The length of a library week
    Given the library is open for business
    Then it counts 7 days to the week

  Scenario: Three euros for twelve days
    Given an open library
    When Kit brings back a borrowed "Middlemarch" 12 days after it was due
    Then the charge is 3 euros

  Scenario: A lent book is missing from the shelves
    Given an open library
    And the book "Carmilla"
    And the member Eve
    When Eve borrows "Carmilla"
    Then "Carmilla" is not on the shelf

  Scenario: An acquisition is available at once
    Given the library is open for business
    When it acquires "Nana"
    Then readers can find "Nana" on the shelves
