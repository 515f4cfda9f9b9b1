Feature: The self-service kiosk

  Scenario: Handing in a parcel at the kiosk
    Given the kiosk is switched on
    When a customer sends Ada of Leeds a parcel of 800 grams
    Then the kiosk takes the parcel

  Scenario: A customer in a hurry
    Given the kiosk is switched on
    When a customer rushes Ben of York a parcel of 1200 grams
    Then the kiosk takes the parcel

  Scenario: Nothing moves until the van comes
    Given a running depot
    When I book 450 g for Cai in Hull
    Then its status is "waiting"

  Scenario: The clerk looks up a town
    Given the kiosk is switched on
    And a customer sends Fay of Ely a parcel of 300 grams
    And a customer sends Gus of Ely a parcel of 700 grams
    When the clerk searches for parcels to Ely
    Then the screen shows 2 results

  Scenario: The receipt links to the parcel
    Given the kiosk is switched on
    And a customer sends Hal of Truro a parcel of 950 grams
    When the customer follows the link on the receipt
    Then the screen is addressed to Hal
