Feature: Booking

  Background:
    Given a running depot

  Scenario: Booking a parcel
    When I book 800 g for Ada in Leeds
    Then the reply is 201

  Scenario: Booking a fragile parcel
    When I book 800 g of glass for Ada in Leeds
    Then the reply is 201

  Scenario: Booking by express
    When I book 1200 g for Ben in York by express
    Then the reply is 201

  Scenario: Booking by economy
    When I book 1200 g for Ben in York by economy
    Then the reply is 201

  Scenario: A new parcel is waiting
    When I book 450 g for Cai in Hull
    Then its status is "waiting"

  Scenario: A booking is priced and placed
    When I book 2500 g for Dev in Bath
    Then it costs 900 cents
    And its location is "depot"

  Scenario: A booking is placed and priced
    When I book 2500 g for Dev in Bath
    Then its location is "depot"
    And it costs 900 cents

  Scenario: An overweight parcel is refused in so many words
    When I book 20001 g for Eli in Derby
    Then its error is "too heavy"

  Scenario: The refusal of an overweight parcel mentions why
    When I book 20001 g for Eli in Derby
    Then the reply is 422
    And the error mentions "too heavy"

  Scenario: Listing the parcels for a town
    Given I book 300 g for Fay in Ely
    And I book 700 g for Gus in Ely
    When I list the parcels with "town=Ely"
    Then the list has 2 parcels

  Scenario: Listing the parcels that wait
    Given I book 300 g for Fay in Ely
    And I book 700 g for Gus in Ely
    When I list the parcels with "status=waiting"
    Then the list has 2 parcels
