Feature: Booking, online and at the kiosk

  Scenario: The kiosk turns away an overweight parcel
    Given the kiosk is switched on
    When a customer sends Ada of Leeds a parcel of 50000 grams
    Then the kiosk refuses the parcel

  Scenario: The receipt shows the price
    Given the kiosk is switched on
    When a customer sends Ada of Leeds a parcel of 2500 grams
    Then the receipt shows 900 cents

  Scenario: An overweight parcel cannot be booked
    Given a running depot
    When I book 50000 g for Ben in York
    Then the reply is 422

  Scenario: Express costs more
    Given a running depot
    When I book 2500 g for Dev in Bath by express
    Then it costs 1400 cents

  Scenario: Each booking has its own number
    Given a running depot
    When I book 1200 g for Ben in York
    And I book 1200 g for Ben in York
    Then the two bookings have different numbers
