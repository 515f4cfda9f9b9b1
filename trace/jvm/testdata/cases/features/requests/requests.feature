Feature: Requests
  Scenario Outline: An order
    When <client> posts an order
    Examples:
      | client                     |
      | REST Assured               |
      | MockMvc                    |
      | WebTestClient              |
      | RestTemplate               |
      | RestTemplate over the JDK  |
      | RestTemplate over Apache   |
      | the JDK                    |
      | the JDK, without waiting,  |
      | Apache                     |
      | OkHttp                     |

  Scenario: A refusal
    When RestTemplate asks for what is missing

  Scenario: A browser
    When a browser orders "figs"
