openapi: 3.1.0
info:
  title: Rummy Referee
  version: 1.3.0
  description: |
    Verifies a show, finds a hand's best grouping, settles deals and games, and audits disputes.

    A wrong show or an illegal move is an answer: 200. A request that cannot be judged is an
    RFC 9457 problem that points at the field. A body is read as JSON whatever its `Content-Type`.
    Unknown fields are errors. Answers may gain fields and codes in later releases.
    The schemas give the standard spelling of each field, for generated clients. What else is read
    stands under `x-also`, and an optional field that is null or at its default is as if left out.
    Every answer has an `X-Request-ID` header, which is the caller's own if that is sane.
servers:
  - url: .
security:
  - {}
  - apiKey: []
tags:
  - name: Hands
  - name: Live play
  - name: Settlement
  - name: Disputes
  - name: Service

paths:
  /v1/hands/validate:
    post:
      tags: [Hands]
      operationId: validate
      summary: Judge a hand, and find its best arrangement
      parameters:
        - $ref: "#/components/parameters/Receipt"
        - $ref: "#/components/parameters/Language"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/HandRequest"}
            examples:
              grouped:
                summary: A spare joker spoils the only pure sequence
                value: &hand
                  wild_joker: 10H
                  groups: [[AH, 2H, 3H, 10H], [4C, 5C, 10H], [7D, 7S, 7H], [2D, 2S, 2H]]
              discard:
                summary: Fourteen ungrouped cards ask for the best discard
                value:
                  wild_joker: "7"
                  rules: {no_pure_sequence: card_total}
                  cards: AH 2H 3H 5C 6C JK 9S 9H 9D KS KH KD 4S QD
              basic:
                summary: Basic rummy, with lay-offs that chain
                value: {variant: basic, cards: 3H 4H, table_melds: [5H 6H 7H], may_discard: false}
      responses:
        "200":
          description: The verdict.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HandAnswer"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/hands/batch:
    post:
      tags: [Hands]
      operationId: batch
      summary: Judge up to 1,000 hands
      description: A bad item gets an `error` in its place, with pointers into the whole body.
      parameters:
        - $ref: "#/components/parameters/Language"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BatchRequest"}
            examples:
              two:
                value:
                  hands:
                    - {id: t1, wild_joker: 7H, groups: [AH 2H 3H, 5C 6C JK, 9S 9H 9D, KS KH KD KC]}
                    - {id: t2, wild_joker: 7H, cards: AH 2H 3X}
      responses:
        "200":
          description: A result for each hand, in order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BatchAnswer"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/hands/read:
    post:
      tags: [Hands]
      operationId: read_hand
      summary: Read a typed hand, whole or not, without judging it
      parameters:
        - $ref: "#/components/parameters/Language"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReadRequest"}
            examples:
              commas:
                value: {text: "ah 2h 3h, 5c 6c"}
      responses:
        "200":
          description: Its groups, or its cards.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HandAsRead"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/hands/distance:
    post:
      tags: [Hands]
      operationId: distance
      summary: How many cards an Indian hand is from a show, and which cards would help
      parameters:
        - $ref: "#/components/parameters/Language"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DistanceRequest"}
            examples:
              one_away:
                value:
                  wild_joker: 7H
                  cards: [AH, 2H, 3H, 5C, 6C, 9S, 9H, 9D, KS, KH, KD, KC, 4S]
                  unavailable: [7H, 4C]
      responses:
        "200":
          description: The distance, a nearest show, and the outs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DistanceAnswer"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/deals/shuffle:
    post:
      tags: [Live play]
      operationId: shuffle
      summary: The deal that some seeds fix
      parameters:
        - $ref: "#/components/parameters/Language"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ShuffleRequest"}
            examples:
              points:
                value:
                  players: [a, b]
                  shuffle: &seeds
                    server_seed: 5f1c9e0b7a3d4c68b2e1f09d8c7a6b54
                    client_seeds: [lucky 7, नमस्ते]
      responses:
        "200":
          description: Every card, and who starts.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ShuffleAnswer"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/deals/view:
    post:
      tags: [Live play]
      operationId: view
      summary: What one player may know of a deal in progress
      description: A record with an illegal move has no view. It gets a 422 that points at the move.
      parameters:
        - $ref: "#/components/parameters/Language"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ViewRequest"}
            examples:
              drawn:
                value:
                  player: a
                  players: [a, b]
                  first_player: a
                  shuffle: *seeds
                  moves:
                    - {player: a, move: draw, from: stock}
      responses:
        "200":
          description: The view, which can be sent to that player as it is.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/View"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/deals/settle:
    post:
      tags: [Settlement]
      operationId: settle_deal
      summary: Settle one deal
      parameters: &report
        - $ref: "#/components/parameters/Receipt"
        - $ref: "#/components/parameters/Report"
        - $ref: "#/components/parameters/Language"
        - $ref: "#/components/parameters/Player"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/DealRequest"}
            examples:
              points:
                value: &deal
                  wild_joker: 7H
                  point_value: "0.50"
                  rake_percent: "10"
                  players:
                    - {id: a, outcome: show, groups: [AH 2H 3H, 5C 6C JK, 9S 9H 9D, KS KH KD KC]}
                    - {id: b, outcome: in_play, cards: 4D 5D 6D 10S JS 7S 8C 8H 8D 2C 3S 3D QH}
                    - {id: c, outcome: first_drop}
      responses:
        "200":
          description: Who won, and what each player pays.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/DealAnswer"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/games/settle:
    post:
      tags: [Settlement]
      operationId: settle_game
      summary: The state of a game of Pool, Deals or gin, from its events so far
      parameters: *report
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/GameRequest"}
            examples:
              pool:
                value: &game
                  variant: pool_101
                  entry_fee: "25"
                  rake_percent: "10"
                  players: [a, b, c]
                  events:
                    - {type: deal, winner: a, points: {b: 72, c: 80}}
                    - {type: deal, winner: b, points: {a: 75, c: 40}}
                    - {type: rejoin, player: c}
                    - {type: leave, player: b}
                    - {type: split}
              deals:
                value:
                  variant: deals
                  entry_fee: "50"
                  players: [a, b]
                  events:
                    - {type: deal, winner: a, points: {b: 30}}
                    - {type: deal, winner: b, points: {a: 30}}
      responses:
        "200":
          description: The game as it stands.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Game"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/deals/replay:
    post:
      tags: [Disputes]
      operationId: replay
      summary: Play a deal's record again, move by move
      parameters: *report
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReplayRequest"}
            examples:
              show:
                value: &record
                  wild_joker: 7C
                  point_value: "0.50"
                  players: [a, b]
                  hands:
                    a: AH 2H 3H 5C 6C JK 9S 9H 9D KS KH KD 4S
                    b: 4D 5D 6D 10S JS 7S 8C 8H 8D 2C 3S 3D QH
                  open_card: 2D
                  stock: 4H KC
                  stock_size: 78
                  toss: {a: 5S, b: QD}
                  moves:
                    - {player: b, move: draw, from: stock}
                    - {player: b, move: discard, card: QH}
                    - {player: a, move: draw, from: stock, card: KC}
                    - player: a
                      move: show
                      discard: 4S
                      groups: [AH 2H 3H, 5C 6C JK, 9S 9H 9D, KS KH KD KC]
      responses:
        "200":
          description: The first illegal move, or the settlement.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Replay"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/deals/review:
    post:
      tags: [Disputes]
      operationId: review
      summary: Each player's distance from a show, turn by turn, and the shows that were missed
      description: Only for the Indian games.
      parameters:
        - $ref: "#/components/parameters/Language"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReplayRequest"}
            examples:
              missed:
                summary: A time-out throws away the winning card
                value:
                  players: [a, b]
                  wild_joker: 8D
                  open_card: QC
                  hands:
                    a: [AH, 2H, 3H, 5C, 6C, 9S, 9H, 9D, KS, KH, KD, KC, 4S]
                    b: [AS, 2S, 3S, 5D, 7D, 10S, 10H, JD, JC, QS, 4H, 6H, 2C]
                  stock: [7C]
                  stock_size: 80
                  moves:
                    - {player: a, move: draw, from: stock}
                    - {player: a, move: miss, discard: 7C}
      responses:
        "200":
          description: The review.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/audits:
    post:
      tags: [Disputes]
      operationId: audit
      summary: Hold a platform's ruling against the right one
      parameters:
        - $ref: "#/components/parameters/Receipt"
        - $ref: "#/components/parameters/Report"
        - $ref: "#/components/parameters/Language"
        - $ref: "#/components/parameters/Player"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/AuditRequest"}
            examples:
              hand:
                value: {hand: *hand, ruling: {valid: true, points: 0}}
              deal:
                value: {deal: *deal, ruling: {winner: a, points: {c: 20}, amounts: {c: "-10.00"}}}
              game:
                value: {game: *game, ruling: {payouts: {a: "90.00"}}}
              replay:
                value: {replay: *record, ruling: {winner: a, points: {b: 9}}}
      responses:
        "200":
          description: |
            The finding. With `Accept: text/html` it is a self-contained report to print, which is
            not listed below because every generated client would then have to tell the two apart.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Audit"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/audits/read:
    post:
      tags: [Disputes]
      operationId: read_rows
      summary: Turn the rows of one deal or one game into the request for its audit
      parameters:
        - $ref: "#/components/parameters/Language"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RowsRequest"}
            examples:
              drop:
                value: {text: "deal_id,player,outcome,points\nd1,a,winner,0\nd1,b,first_drop,30\n"}
      responses:
        "200":
          description: The request.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RowsAsRead"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /v1/receipts/verify:
    post:
      tags: [Disputes]
      operationId: verify_receipt
      summary: Check a receipt or a report, and judge a receipt's request again
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReceiptRequest"}
            examples:
              forged:
                summary: Put a real receipt in place of this one
                value: {receipt: eyJhbGciOiJub25lIn0.e30.}
      responses:
        "200":
          description: A forged or damaged receipt is an answer too.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Verification"}
        "400": {$ref: "#/components/responses/BrokenJson"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "408": {$ref: "#/components/responses/Timeout"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/Compressed"}
        "422": {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Overloaded"}

  /.well-known/jwks.json:
    get:
      tags: [Disputes]
      operationId: jwks
      summary: The public keys of receipts, retired ones too
      security: []
      responses:
        "200":
          description: A JSON Web Key Set. It is empty if no key is set.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/KeySet"}

  /v1/variants:
    get:
      tags: [Service]
      operationId: variants
      summary: Every variant, with all its settings
      parameters:
        - $ref: "#/components/parameters/Language"
      responses:
        "200":
          description: The built-in variants, then the operator's.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Variants"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "422": {$ref: "#/components/responses/Refused"}

  /healthz:
    get:
      tags: [Service]
      operationId: healthz
      summary: The process answers
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}

  /readyz:
    get:
      tags: [Service]
      operationId: readyz
      summary: A known hand is judged rightly
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
        "503":
          description: It was not.
          content: &problem
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}

  /metrics:
    get:
      tags: [Service]
      operationId: metrics
      summary: Prometheus metrics, summed over the workers
      security: []
      responses:
        "200":
          description: The text exposition format.
          content: {text/plain: {schema: {type: string}}}

  /openapi.yaml:
    get:
      tags: [Service]
      operationId: openapi
      summary: This document
      security: []
      responses:
        "200":
          description: OpenAPI 3.1, as `application/yaml`.

  /docs:
    get:
      tags: [Service]
      operationId: docs
      summary: This document as a page to try requests from
      security: []
      responses: &page
        "200":
          description: A page that loads nothing from elsewhere.
          content: {text/html: {schema: {type: string}}}

  /:
    get:
      tags: [Service]
      operationId: desk
      summary: The dispute desk
      security: []
      responses: *page

components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
      description: Needed under `/v1` when the operator has set `RUMMY_API_KEYS`.

  parameters:
    Receipt:
      name: receipt
      in: query
      description: Adds a signed `receipt` to the answer. The operator must have set a signing key.
      schema: {type: boolean}
    Report:
      name: report
      in: query
      description: Gives a self-contained HTML report in place of the JSON.
      schema: {type: boolean}
    Language:
      name: language
      in: query
      description: >-
        The language of explanations, details and reports: `en`, which is the default, `hi`, `te`,
        `ta`, or one that the operator has added. `/v1/variants` lists them.
      schema: {type: string}
    Player:
      name: player
      in: query
      description: >-
        With `report`, gives that player's own report in place of the one for staff. For a lone
        hand it may be empty, and the report then names nobody.
      schema: {type: string}

  responses:
    Healthy:
      description: All is well.
      content:
        application/json:
          schema:
            type: object
            required: [status, engine]
            properties:
              status: {type: string, enum: [ok]}
              engine: {$ref: "#/components/schemas/Engine"}
    BrokenJson:
      description: The body is not JSON, repeats a key, or holds NaN.
      content: *problem
    Unauthorized:
      description: The API key is missing or wrong.
      content: *problem
    Timeout:
      description: The body did not arrive in time.
      content: *problem
    TooLarge:
      description: The body is over 2 MiB, or over 16 MiB for a receipt.
      content: *problem
    Compressed:
      description: The body is compressed.
      content: *problem
    Overloaded:
      description: There is no room now, and nothing was judged. Send it again.
      headers:
        Retry-After: {description: Seconds., schema: {type: integer}}
      content: *problem
    Refused:
      description: The request cannot be judged, and nothing was.
      content: *problem

  schemas:
    # generated: schemas. Change the declarations, and run `make reference`.
    Reference:
      type: string
      minLength: 1
      maxLength: 128
      description: The caller's own name, or whole number. It is echoed.
      x-also:
      - {type: integer}
    Moment:
      type: string
      minLength: 1
      maxLength: 128
      description: When it happened. Rules that change over time need an ISO time, or seconds since 1970.
      x-also:
      - {type: number}
    Rules:
      description: Settings. In a request they override the variant's, and an unknown one is refused. An answer
        may have more.
      type: object
      properties:
        format:
          type: string
          enum: [points, pool, deals, gin]
          description: How deals add up to money. gin is also the game of that name.
        melds_on_table: {type: boolean, description: 'Basic rummy: players meld and lay off as they go, and
            nobody shows.'}
        max_players: {type: integer, minimum: 2, maximum: 6, description: Seats at the table.}
        hand_size: {type: integer, minimum: 3, maximum: 21, description: Cards dealt to each player.}
        decks: {type: integer, minimum: 1, maximum: 3, description: Decks in the shoe.}
        printed_jokers_per_deck: {type: integer, minimum: 0, maximum: 2, description: The most printed jokers
            in a deck.}
        wild_ranks: {type: integer, minimum: 0, maximum: 2, description: Cards cut to make a rank wild.}
        neighbour_jokers: {type: boolean, description: The two cards beside the cut card in its suit are jokers
            too.}
        second_joker_after_turns: {type: integer, minimum: 1, maximum: 20, description: Turns that every player
            still in must have had for the second joker to open. It needs wild_ranks to be 2.}
        ace_points: {type: integer, minimum: 1, maximum: 25, description: What an ace is worth.}
        ace:
          type: string
          enum: [high_or_low, low]
          description: Whether Q-K-A is a sequence as well as A-2-3.
        wild_as_natural: {type: boolean, description: A wild card in its own place keeps a sequence pure.}
        tunnela_is_pure: {type: boolean, description: Three identical cards count as a pure sequence. It takes
            three decks.}
        joker_tunnela: {type: boolean, description: Three printed jokers are a tunnela. It needs tunnela_is_pure
            or show_tunnelas.}
        joker_only_sequence: {type: boolean, description: A group of nothing but jokers is an impure sequence.}
        joker_only_set: {type: boolean, description: A group of nothing but jokers may be a set.}
        max_set_size: {type: integer, minimum: 4, maximum: 13, description: 'The most cards in a set, jokers
            included.'}
        max_jokers_per_sequence:
          type: [integer, 'null']
          minimum: 0
          maximum: 13
          description: 'The most cards in one sequence that stand for another; null: any number.'
        max_table_melds: {type: integer, minimum: 1, maximum: 17, description: The most melds on the table.
            Only in basic rummy.}
        min_sequences: {type: integer, minimum: 0, maximum: 4, description: Sequences that a show needs.}
        min_pure_sequences: {type: integer, minimum: 0, maximum: 3, description: Pure sequences that a show
            needs. They count toward min_sequences.}
        sequence_of_four: {type: boolean, description: A show needs a sequence of four cards or more.}
        loose_jokers: {type: boolean, description: A show may leave jokers outside its melds.}
        auto_arrange: {type: boolean, description: 'Hands are judged on their best arrangement, not as grouped.'}
        max_score:
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
          description: 'The cap on a hand''s score; null: none.'
        no_pure_sequence:
          type: string
          enum: [full_count, card_total]
          description: 'What a hand with no pure sequence scores: the cap, or its cards.'
        loss_protection: {type: boolean, description: Pure sequences are exempt even in a hand without enough
            sequences.}
        full_count_without_sequences: {type: boolean, description: 'A hand without enough sequences scores
            the cap, even with a pure one.'}
        wrong_show: {type: integer, minimum: 0, maximum: 1000, description: What an invalid show costs.}
        min_loss: {type: integer, minimum: 0, maximum: 1000, description: The least that a losing hand pays.}
        deal_show: {type: boolean, description: A loser who never had a turn pays half.}
        deal_show_cap:
          type: [integer, 'null']
          minimum: 0
          maximum: 1000
          description: 'The most that a loser who never had a turn pays; null: half the hand. It needs deal_show.'
        unsubmitted_hand:
          type: string
          enum: [best, full_count]
          description: 'What a loser who submits no groups pays: the hand at its best, or the cap.'
        wrong_show_ends_deal: {type: boolean, description: 'A wrong show ends the deal, with no winner.'}
        rake_rounding:
          type: string
          enum: [down, half_up]
          description: How the rake is rounded.
        drops_allowed: {type: boolean, description: Players may drop.}
        drops_out_of_turn: {type: boolean, description: Players may drop while it is another's turn.}
        drop_after_draw: {type: boolean, description: 'A player who has drawn, and not yet discarded, may
            drop.'}
        first_drop: {type: integer, minimum: 0, maximum: 1000, description: What a drop costs before the first
            draw or turn.}
        middle_drop: {type: integer, minimum: 0, maximum: 1000, description: What any later drop costs.}
        leave_penalty:
          type: [integer, 'null']
          minimum: 0
          maximum: 1000
          description: 'What leaving the table costs; null: a middle drop.'
        leave_first_turn_penalty:
          type: [integer, 'null']
          minimum: 0
          maximum: 1000
          description: 'What leaving costs before the first draw or turn; null: a first drop.'
        missed_turns_penalty:
          type: [integer, 'null']
          minimum: 0
          maximum: 1000
          description: 'What going out on missed turns costs; null: a middle drop.'
        missed_from_start_penalty:
          type: [integer, 'null']
          minimum: 0
          maximum: 1000
          description: 'What going out on missed turns costs a player who never drew; null: no different.'
        missed_turn_limit: {type: integer, minimum: 1, maximum: 20, description: Turns missed in a row that
            put a player out.}
        take_discarded_joker:
          type: string
          enum: [always, opening_card, never]
          description: When a joker may be drawn from the waste. opening_card means only on the deal's first
            draw.
        discard_taken_card: {type: boolean, description: The card just taken from the waste may be discarded
            or laid aside in that turn.}
        timeout_after_draw_is_miss: {type: boolean, description: A turn that times out after its draw counts
            as missed.}
        reshuffle_dropped_hands: {type: boolean, description: The hands of players who are out go into the
            next new stock.}
        toss_ties:
          type: string
          enum: [any, by_suit]
          description: 'Who starts after a tied toss: any of those tied, or by spades, hearts, diamonds, clubs.'
        pool_limit:
          type: [integer, 'null']
          minimum: 2
          maximum: 10000
          description: 'The score at which a player is out; null: none. Pool needs one.'
        rejoin_below:
          type: [integer, 'null']
          minimum: 1
          maximum: 10000
          description: 'The score that all who are still in must be below for a rejoin; null: no rejoining.'
        rejoin_at_once: {type: boolean, description: A player may rejoin only before the next deal.}
        rejoin_score_extra: {type: integer, minimum: 0, maximum: 1000, description: What a rejoin adds to
            the highest score.}
        split_min_score:
          type: [integer, 'null']
          minimum: 0
          maximum: 10000
          description: 'The score that all must have reached for a split; null: no split.'
        split_max_drop_gap: {type: integer, minimum: 0, maximum: 10000, description: The most by which drops
            left may differ in a split.}
        split_drop_value:
          type: string
          enum: [net, gross]
          description: Each extra drop in a split is paid a fee less its rake, or a whole fee.
        split_needs_elimination: {type: boolean, description: Three may split only if more than three began.}
        split_keeps_one_fee: {type: boolean, description: A split needs a whole entry fee left to share after
            the drops are paid.}
        auto_split: {type: boolean, description: The last two or three share equally once none has a drop
            left.}
        auto_split_score:
          type: [integer, 'null']
          minimum: 0
          maximum: 10000
          description: 'The score that all must have reached for the automatic split; null: when no drop is
            left. It needs auto_split.'
        deals:
          type: [integer, 'null']
          minimum: 1
          maximum: 6
          description: 'How many deals are played; null: 2, 3, 5, 5, 6 for 2 to 6 players.'
        drops_in_short_deals: {type: boolean, description: 'Drops are allowed with two players, or with two
            deals or one.'}
        deals_winner:
          type: string
          enum: [most_chips, lowest_points]
          description: Who wins, by chips or by each player's own points.
        deals_tie:
          type: string
          enum: [tie_breaker, share]
          description: Those tied play one more deal, or share the prize.
        last_deal_doubled: {type: boolean, description: The last regular deal's points count twice.}
        void_settlement:
          type: string
          enum: [refund, share]
          description: 'What a game that is called off pays: every fee back, or shares for those still in.'
        show_tunnelas:
          type: [integer, 'null']
          minimum: 1
          maximum: 7
          description: 'Tunnelas that win, whatever the other cards; null: never.'
        show_dublees:
          type: [integer, 'null']
          minimum: 1
          maximum: 10
          description: 'Dublees that win, whatever the other cards; null: never.'
        show_jokers:
          type: [integer, 'null']
          minimum: 1
          maximum: 21
          description: 'Jokers in one group that win, whatever the other cards; null: never.'
        show_marriages:
          type: [integer, 'null']
          minimum: 1
          maximum: 3
          description: 'Marriages that win, whatever the other cards; null: never.'
        dublees_to_escape:
          type: [integer, 'null']
          minimum: 1
          maximum: 10
          description: 'Dublees that make a hand score 0; null: never.'
        marriage_value: {type: integer, minimum: 0, maximum: 1000, description: What the first marriage collects
            from each player still in.}
        marriage_value_extra: {type: integer, minimum: 0, maximum: 1000, description: What each further marriage
            collects from each player still in.}
        card_value: {type: integer, minimum: 0, maximum: 1000, description: 'What the first value card of
            each kind collects, outside a marriage.'}
        card_value_extra: {type: integer, minimum: 0, maximum: 1000, description: What each further copy of
            a value card collects.}
        max_total_loss:
          type: [integer, 'null']
          minimum: 1
          maximum: 10000
          description: 'The most that a player loses in a deal, value cards included; null: no limit.'
        knock_limit: {type: integer, minimum: 0, maximum: 100, description: The most deadwood with which a
            player may knock. 0 is straight gin.}
        oklahoma: {type: boolean, description: 'The first upcard''s value is the knock limit, if that is lower.'}
        oklahoma_ace:
          type: string
          enum: [gin_only, one]
          description: 'What an ace as the first upcard allows: only gin, or a knock on 1.'
        spade_doubles: {type: boolean, description: A spade as the first upcard doubles the hand.}
        undercut_on_tie: {type: boolean, description: A defender whose deadwood equals the knocker's undercuts.}
        undercut_bonus: {type: integer, minimum: 0, maximum: 1000, description: The bonus for an undercut.}
        gin_bonus: {type: integer, minimum: 0, maximum: 1000, description: The bonus for gin.}
        big_gin_bonus:
          type: [integer, 'null']
          minimum: 0
          maximum: 1000
          description: 'The bonus for big gin, which melds every card with no discard; null: no big gin. It
            takes the place of gin_bonus.'
        gin_opening:
          type: string
          enum: [offer_upcard, upcard_stays, free_draw, eleventh_card]
          description: 'How play begins: whether the first upcard is offered, and what may be drawn first.
            The first upcard is offered to each player; or the same, and it may still be taken after two passes;
            or the first draw is from either pile; or the first player is dealt one more card and discards.'
        wall_cards: {type: integer, minimum: 0, maximum: 20, description: Cards left in the stock at the wall.}
        last_discard_knock: {type: boolean, description: 'The discard that reaches the wall may still be taken,
            to knock.'}
        target_score: {type: integer, minimum: 1, maximum: 10000, description: Hand points that end a match.}
        game_bonus: {type: integer, minimum: 0, maximum: 1000, description: The bonus for reaching the target
            score.}
        box_bonus: {type: integer, minimum: 0, maximum: 1000, description: The bonus for each hand won.}
        shutout:
          type: string
          enum: [doubles_points, doubles_bonus, none, doubles_points_and_bonus, doubles_total]
          description: What counts twice if the loser won no hand. That is the winner's hand points, the game
            bonus, nothing, both, or both and the box bonuses.
        unset:
          description: Settings to make null, for a client that cannot send null.
          type: [array, 'null']
          items:
            type: string
            enum: [max_jokers_per_sequence, max_score, deal_show_cap, leave_penalty, leave_first_turn_penalty,
              missed_turns_penalty, missed_from_start_penalty, pool_limit, rejoin_below, split_min_score,
              auto_split_score, deals, show_tunnelas, show_dublees, show_jokers, show_marriages, dublees_to_escape,
              max_total_loss, big_gin_bonus]
    Card:
      description: Such as `AS`, `10H`, or `JK` for a printed joker. Any other spelling that can mean only
        one thing is read too, and so is an object with a `rank` and a `suit`, or an `r` and an `s`.
      type: string
      x-also:
      - type: object
        required: [rank]
      - type: object
        required: [r]
      - {type: integer}
    Cards:
      description: One string of cards, parted by spaces or commas, is read too.
      type: array
      maxItems: 200
      items: {$ref: '#/components/schemas/Card'}
      x-also:
      - {type: string}
    LayOff:
      type: object
      properties:
        meld: {type: integer, minimum: 0, maximum: 200}
        cards: {$ref: '#/components/schemas/Cards'}
      required: [cards, meld]
    HandRequest:
      description: Has one of `groups`, `cards` and `text`. `basic` takes no groups.
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        at: {$ref: '#/components/schemas/Moment'}
        ruleset: {type: string, minLength: 1, maxLength: 128, description: From an earlier answer. The request
            is refused under any other settings.}
        variant: {type: string, minLength: 1, maxLength: 128, description: A name from `/v1/variants`. By
            default `points`.}
        rules: {$ref: '#/components/schemas/Rules'}
        wild_joker:
          description: The cut card, or a bare rank as text. `null` or `"none"` says that there is none. Required
            wherever cards are judged, unless `wild_ranks` is 0.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        second_wild_joker:
          description: Required where `wild_ranks` is 2, and `null` or `"none"` while it is closed. A replay
            takes it up front and opens it itself.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        open_card: {$ref: '#/components/schemas/Card', description: 'The first upcard, where the rules make
            it count.'}
        groups:
          description: The hand as the player grouped it.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Cards'}
          x-also:
          - {type: string}
          - type: array
            items:
              anyOf:
              - {$ref: '#/components/schemas/Cards'}
              - {$ref: '#/components/schemas/Card'}
        cards:
          description: Ungrouped. One extra card asks for the best discard.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Card'}
          x-also:
          - {type: string}
        text: {type: string, maxLength: 4000, description: 'In place of `groups` or `cards`: the hand as a
            person types it. See `read_as`.'}
        may_discard: {type: boolean, description: 'Required in `basic`: has the player drawn this turn?'}
        table_melds:
          description: The melds that cards may be laid off on.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Cards'}
          x-also:
          - {type: string}
          - type: array
            items:
              anyOf:
              - {$ref: '#/components/schemas/Cards'}
              - {$ref: '#/components/schemas/Card'}
        lay_offs:
          type: [array, 'null']
          maxItems: 50
          items: {$ref: '#/components/schemas/LayOff'}
          description: 'In gin, beside a defender''s `groups`: each `meld` is one of `table_melds`.'
        taken_from_waste: {$ref: '#/components/schemas/Card', description: The card that cannot be this turn's
            discard.}
      additionalProperties: false
    Percent:
      description: A decimal from 0 to 100, with at most 18 places. It is best sent as text. A number is read
        from its exact text.
      type: string
      x-also:
      - {type: number}
    CurrencyDecimals: {description: Sets the minor unit. Only a point's value may be finer than it. By default
        2., type: integer, minimum: 0, maximum: 8}
    CurrencyCode: {type: string, minLength: 1, maxLength: 16, description: 'Any short code, such as `INR`
        or `CHIPS`. It is only a label.'}
    Stake:
      description: A decimal from 0 to 1,000,000,000,000,000, with at most 18 places. It is best sent as text.
        A number is read from its exact text.
      type: string
      x-also:
      - {type: number}
    Outcome:
      type: string
      enum: [show, in_play, first_drop, middle_drop, drop, missed_turns, left_table, went_out, knock, wall]
    PlayerId:
      type: string
      minLength: 1
      maxLength: 128
      description: A whole number is taken too, as its digits.
      x-also:
      - {type: integer}
    Seat:
      description: |-
        A show and a losing hand need `groups` or `cards`. The last player left in needs neither.

        Cards of a player who is out are counted against the shoe, and in `basic` are paid for. An
        audit assumes nothing that a seat leaves out.
      type: object
      properties:
        outcome: {$ref: '#/components/schemas/Outcome'}
        id: {$ref: '#/components/schemas/PlayerId'}
        groups:
          description: Loose cards may stand in any group. An empty group is ignored but keeps its place.
            One string with `|` between the groups is read too.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Cards'}
          x-also:
          - {type: string}
          - type: array
            items:
              anyOf:
              - {$ref: '#/components/schemas/Cards'}
              - {$ref: '#/components/schemas/Card'}
        cards:
          description: One string of cards, parted by spaces or commas, is read too.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Card'}
          x-also:
          - {type: string}
        second_joker_open: {type: boolean, description: With `show`. False marks a show made before the second
            joker opened.}
        had_turn: {type: boolean, description: With `in_play`. False halves the score under `deal_show`. A
            settlement takes true by default.}
        first_turn: {type: boolean, description: 'With `drop`, `left_table` or `missed_turns`. True if the
            player gave up before playing, or missed out with no draw. To settle, a `drop` needs it, and for
            the others it is false by default.'}
        submitted: {type: boolean, description: 'With `in_play`. False for a loser who submitted no groups:
            see `unsubmitted_hand`. A settlement takes true by default.'}
        lay_offs:
          type: [array, 'null']
          maxItems: 50
          items: {$ref: '#/components/schemas/LayOff'}
          description: With `in_play`. In gin, beside a defender's `groups`.
        point_value: {$ref: '#/components/schemas/Stake', description: 'Raise rummy: what this loser pays
            a point, if not the deal''s.'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
      required: [id, outcome]
      additionalProperties: false
    DealRequest:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        at: {$ref: '#/components/schemas/Moment'}
        ruleset: {type: string, minLength: 1, maxLength: 128, description: From an earlier answer. The request
            is refused under any other settings.}
        variant: {type: string, minLength: 1, maxLength: 128, description: A name from `/v1/variants`. By
            default `points`.}
        rules: {$ref: '#/components/schemas/Rules'}
        wild_joker:
          description: The cut card, or a bare rank as text. `null` or `"none"` says that there is none. Required
            wherever cards are judged, unless `wild_ranks` is 0.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        second_wild_joker:
          description: Required where `wild_ranks` is 2, and `null` or `"none"` while it is closed. A replay
            takes it up front and opens it itself.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        open_card: {$ref: '#/components/schemas/Card', description: 'The first upcard, where the rules make
            it count.'}
        rake_percent: {$ref: '#/components/schemas/Percent', description: By default 0.}
        currency_decimals: {$ref: '#/components/schemas/CurrencyDecimals'}
        currency: {$ref: '#/components/schemas/CurrencyCode'}
        point_value: {$ref: '#/components/schemas/Stake', description: Without it the answer has points only.
            Refused in Pool and Deals.}
        note: {type: string, minLength: 0, maxLength: 2000, description: For staff. It is in no player's report.}
        message: {type: string, minLength: 0, maxLength: 2000, description: For the player. It is in every
            report.}
        players:
          type: array
          maxItems: 50
          items: {$ref: '#/components/schemas/Seat'}
        void: {type: boolean, description: 'True calls the deal off: no winner, no points and no rake.'}
      required: [players]
      additionalProperties: false
    Players:
      description: Ids in seat order.
      type: array
      maxItems: 50
      items: {$ref: '#/components/schemas/PlayerId'}
    Seeds:
      description: What fixes every card of a deal. Whoever knows `server_seed` can work out every hand.
      type: object
      properties:
        server_seed: {type: string, minLength: 32, maxLength: 1024, description: 'Random, new for each deal,
            and secret until that deal is over.'}
        client_seeds:
          type: [array, 'null']
          maxItems: 50
          items: {type: string, minLength: 0, maxLength: 1024}
          description: The players' own, with no line break. Their order counts.
        commitment: {type: string, minLength: 1, maxLength: 128, pattern: '^[0-9a-fA-F]{64}$', description: 'The
            SHA-256 of `server_seed`, as it was published.'}
      required: [server_seed]
      additionalProperties: false
    Move:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        at: {$ref: '#/components/schemas/Moment'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        move:
          type: string
          enum: [draw, discard, show, submit, drop, miss, leave, meld, lay_off, pass, knock, reshuffle, void]
        player: {$ref: '#/components/schemas/PlayerId'}
        from:
          type: string
          enum: [stock, waste]
          description: The pile that is drawn from.
        card: {$ref: '#/components/schemas/Card', description: 'The card that is discarded, or that the platform
            logged as drawn.'}
        discard: {$ref: '#/components/schemas/Card', description: 'The card laid aside. A `knock` leaves it
            out only for big gin. For a `miss` it is the automatic discard, if the player had drawn.'}
        groups:
          description: A `knock` with none is melded at its best.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Cards'}
          x-also:
          - {type: string}
          - type: array
            items:
              anyOf:
              - {$ref: '#/components/schemas/Cards'}
              - {$ref: '#/components/schemas/Card'}
        lay_offs:
          type: [array, 'null']
          maxItems: 50
          items: {$ref: '#/components/schemas/LayOff'}
          description: 'In gin: each `meld` is one of the knocker''s groups.'
        meld: {type: integer, minimum: 0, maximum: 200, description: 'Counted from 0, in the order put down.'}
        cards:
          description: One string of cards, parted by spaces or commas, is read too.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Card'}
          x-also:
          - {type: string}
        stock:
          description: The new stock, top first, as much of it as is known.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Card'}
          x-also:
          - {type: string}
        whole: {type: boolean, description: 'True says that `stock` is all of it, so a card missing is illegal.'}
      required: [move]
      additionalProperties: false
      description: |-
        | `move` | needs | may have |
        |---|---|---|
        | `draw` | `player`, `from` | `card` |
        | `discard` | `player`, `card` |  |
        | `show` | `player`, `discard`, `groups` |  |
        | `submit` | `player`, `groups` | `lay_offs` |
        | `drop` | `player` |  |
        | `miss` | `player` | `discard` |
        | `leave` | `player` |  |
        | `meld` | `player`, `cards` |  |
        | `lay_off` | `player`, `meld`, `cards` |  |
        | `pass` | `player` |  |
        | `knock` | `player` | `discard`, `groups` |
        | `reshuffle` |  | `stock`, `whole` |
        | `void` |  |  |
    GameRecord:
      description: A deal's record, as for a replay. Any rules that it names must be the game's.
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        at: {$ref: '#/components/schemas/Moment'}
        ruleset: {type: string, minLength: 1, maxLength: 128, description: From an earlier answer. The request
            is refused under any other settings.}
        variant: {type: string, minLength: 1, maxLength: 128, description: By default the game's.}
        rules: {$ref: '#/components/schemas/Rules'}
        wild_joker:
          description: The cut card, or a bare rank as text. `null` or `"none"` says that there is none. Required
            wherever cards are judged, unless `wild_ranks` is 0.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        second_wild_joker:
          description: Required where `wild_ranks` is 2, and `null` or `"none"` while it is closed. A replay
            takes it up front and opens it itself.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        open_card: {$ref: '#/components/schemas/Card', description: The card that opened the waste. There
            is none under `eleventh_card`.}
        rake_percent: {$ref: '#/components/schemas/Percent', description: By default 0.}
        currency_decimals: {$ref: '#/components/schemas/CurrencyDecimals'}
        currency: {$ref: '#/components/schemas/CurrencyCode'}
        point_value: {$ref: '#/components/schemas/Stake', description: Without it the answer has points only.
            Refused in Pool and Deals.}
        point_value_step: {$ref: '#/components/schemas/Stake', description: 'Raise rummy: added to `point_value`
            each time play comes round to the starting seat.'}
        point_value_max: {$ref: '#/components/schemas/Stake', description: 'Raise rummy: the most that a point
            comes to be worth.'}
        players: {$ref: '#/components/schemas/Players'}
        shuffle: {$ref: '#/components/schemas/Seeds'}
        hands:
          type: [object, 'null']
          additionalProperties: {$ref: '#/components/schemas/Cards'}
        stock:
          description: Top first, as much of it as is known.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Card'}
          x-also:
          - {type: string}
        stock_size: {type: integer, minimum: 0, maximum: 200, description: If `stock` is not all of it.}
        toss:
          type: [object, 'null']
          additionalProperties: {$ref: '#/components/schemas/Card'}
        first_player: {$ref: '#/components/schemas/PlayerId', description: 'By default the seeds'' choice,
            the toss''s winner, or else the first seat.'}
        moves:
          type: array
          maxItems: 5000
          items: {$ref: '#/components/schemas/Move'}
      required: [moves, players]
      additionalProperties: false
    Ruled:
      description: What the platform decided in one deal. An audit tests it, and nothing else reads it.
      type: object
      properties:
        winner: {$ref: '#/components/schemas/PlayerId'}
        points:
          type: [object, 'null']
          additionalProperties: {type: integer, minimum: 0, maximum: 1000000}
        totals:
          type: [object, 'null']
          additionalProperties: {type: integer, minimum: -2000000000, maximum: 2000000000}
          description: The platform's running scores or chips, after the deal.
      additionalProperties: false
    WhyGone:
      type: string
      enum: [left, eliminated, unknown]
    Event:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        at: {$ref: '#/components/schemas/Moment'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        wild_joker:
          description: The cut card, or a bare rank as text. `null` or `"none"` says that there is none. Required
            wherever cards are judged, unless `wild_ranks` is 0.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        second_wild_joker:
          description: Required where `wild_ranks` is 2, and `null` or `"none"` while it is closed. A replay
            takes it up front and opens it itself.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        open_card: {$ref: '#/components/schemas/Card', description: 'The first upcard, where the rules make
            it count.'}
        type:
          type: string
          enum: [deal, rejoin, leave, split, void]
        winner: {$ref: '#/components/schemas/PlayerId', description: 'With `points`, for a scored deal, unless
            nobody won it.'}
        points:
          type: [object, 'null']
          additionalProperties: {type: integer, minimum: 0, maximum: 1000000}
        players:
          type: [array, 'null']
          maxItems: 50
          items: {$ref: '#/components/schemas/Seat'}
          description: With the cuts, for the referee to judge.
        replay: {$ref: '#/components/schemas/GameRecord'}
        void: {type: boolean, description: 'True calls this deal off. It scores nothing, and is dealt again.'}
        ruled: {$ref: '#/components/schemas/Ruled'}
        player: {$ref: '#/components/schemas/PlayerId'}
        state: {$ref: '#/components/schemas/WhyGone', description: 'For an audit, with `leave`. `eliminated`
            says that the platform put the player out, and `unknown` that it may have.'}
      required: [type]
      additionalProperties: false
      description: |-
        | `type` | needs | may have |
        |---|---|---|
        | `deal` |  | `wild_joker`, `second_wild_joker`, `open_card`, `winner`, `points`, `players`, `replay`, `void`, `ruled` |
        | `rejoin` | `player` |  |
        | `leave` | `player` | `state` |
        | `split` |  |  |
        | `void` |  |  |
    GameRequest:
      description: The variant must be one whose deals add up to a match.
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        at: {$ref: '#/components/schemas/Moment'}
        ruleset: {type: string, minLength: 1, maxLength: 128, description: From an earlier answer. The request
            is refused under any other settings.}
        variant: {type: string, minLength: 1, maxLength: 128, description: A name from `/v1/variants`. By
            default `points`.}
        rules: {$ref: '#/components/schemas/Rules'}
        rake_percent: {$ref: '#/components/schemas/Percent', description: By default 0.}
        currency_decimals: {$ref: '#/components/schemas/CurrencyDecimals'}
        currency: {$ref: '#/components/schemas/CurrencyCode'}
        note: {type: string, minLength: 0, maxLength: 2000, description: For staff. It is in no player's report.}
        message: {type: string, minLength: 0, maxLength: 2000, description: For the player. It is in every
            report.}
        entry_fee: {$ref: '#/components/schemas/Stake', description: 'Required, except in gin.'}
        players: {$ref: '#/components/schemas/Players'}
        events:
          type: array
          maxItems: 2000
          items: {$ref: '#/components/schemas/Event'}
      required: [events, players]
      additionalProperties: false
    ReplayRequest:
      description: |-
        It needs `hands`, `stock` or `stock_size`, the cuts and `open_card`, or else `shuffle`.

        With both, the cards that it lists are checked against the seeds.
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        at: {$ref: '#/components/schemas/Moment'}
        ruleset: {type: string, minLength: 1, maxLength: 128, description: From an earlier answer. The request
            is refused under any other settings.}
        variant: {type: string, minLength: 1, maxLength: 128, description: A name from `/v1/variants`. By
            default `points`.}
        rules: {$ref: '#/components/schemas/Rules'}
        wild_joker:
          description: The cut card, or a bare rank as text. `null` or `"none"` says that there is none. Required
            wherever cards are judged, unless `wild_ranks` is 0.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        second_wild_joker:
          description: Required where `wild_ranks` is 2, and `null` or `"none"` while it is closed. A replay
            takes it up front and opens it itself.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        open_card: {$ref: '#/components/schemas/Card', description: The card that opened the waste. There
            is none under `eleventh_card`.}
        rake_percent: {$ref: '#/components/schemas/Percent', description: By default 0.}
        currency_decimals: {$ref: '#/components/schemas/CurrencyDecimals'}
        currency: {$ref: '#/components/schemas/CurrencyCode'}
        point_value: {$ref: '#/components/schemas/Stake', description: Without it the answer has points only.
            Refused in Pool and Deals.}
        point_value_step: {$ref: '#/components/schemas/Stake', description: 'Raise rummy: added to `point_value`
            each time play comes round to the starting seat.'}
        point_value_max: {$ref: '#/components/schemas/Stake', description: 'Raise rummy: the most that a point
            comes to be worth.'}
        players: {$ref: '#/components/schemas/Players'}
        shuffle: {$ref: '#/components/schemas/Seeds'}
        hands:
          type: [object, 'null']
          additionalProperties: {$ref: '#/components/schemas/Cards'}
        stock:
          description: Top first, as much of it as is known.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Card'}
          x-also:
          - {type: string}
        stock_size: {type: integer, minimum: 0, maximum: 200, description: If `stock` is not all of it.}
        toss:
          type: [object, 'null']
          additionalProperties: {$ref: '#/components/schemas/Card'}
        first_player: {$ref: '#/components/schemas/PlayerId', description: 'By default the seeds'' choice,
            the toss''s winner, or else the first seat.'}
        moves:
          type: array
          maxItems: 5000
          items: {$ref: '#/components/schemas/Move'}
        note: {type: string, minLength: 0, maxLength: 2000, description: For staff. It is in no player's report.}
        message: {type: string, minLength: 0, maxLength: 2000, description: For the player. It is in every
            report.}
      required: [moves, players]
      additionalProperties: false
    NotKnown:
      type: string
      enum: [role, rake_percent, seat_count, point_value, game_id, entry_fee, events]
    Amount:
      description: A decimal from -1,000,000,000,000,000,000,000,000 to 1,000,000,000,000,000,000,000,000,
        with at most 18 places. It is best sent as text. A number is read from its exact text.
      type: string
      x-also:
      - {type: number}
    Payout:
      description: A decimal from 0 to 1,000,000,000,000,000,000,000,000, with at most 18 places. It is best
        sent as text. A number is read from its exact text.
      type: string
      x-also:
      - {type: number}
    Ruling:
      description: |-
        What the platform decided.

        That is `valid`, `points` or `deadwood` for a hand; `winner`, `points`, `net` or `amounts` for a
        deal or a record; `payouts` for a game. Only what it states is tested, except that a player
        missing from `payouts` was paid nothing.
      type: object
      properties:
        valid: {type: boolean}
        deadwood: {type: integer, minimum: 0, maximum: 1000000, description: 'Only for one hand of gin: its
            score.'}
        winner: {$ref: '#/components/schemas/PlayerId'}
        points:
          x-one-of:
          - {type: integer, minimum: 0, maximum: 1000000}
          - type: object
            additionalProperties: {type: integer, minimum: 0, maximum: 1000000}
          description: What was charged, the minimum included. By player, except for a hand.
        net:
          type: [object, 'null']
          additionalProperties: {type: integer, minimum: -1000000, maximum: 1000000}
          description: Points gained in all, or if negative, lost.
        amounts:
          type: [object, 'null']
          additionalProperties: {$ref: '#/components/schemas/Amount'}
        payouts:
          type: [object, 'null']
          additionalProperties: {$ref: '#/components/schemas/Payout'}
      additionalProperties: false
    AuditRequest:
      description: Has exactly one of `hand`, `deal`, `game` and `replay`.
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        at: {$ref: '#/components/schemas/Moment'}
        ruleset: {type: string, minLength: 1, maxLength: 128, description: From an earlier answer. The request
            is refused under any other settings.}
        note: {type: string, minLength: 0, maxLength: 2000, description: For staff. It is in no player's report.}
        message: {type: string, minLength: 0, maxLength: 2000, description: For the player. It is in every
            report.}
        brand: {type: string, minLength: 1, maxLength: 128, description: Which of the platform's brands it
            was played under. It is echoed.}
        hand: {$ref: '#/components/schemas/HandRequest'}
        deal: {$ref: '#/components/schemas/DealRequest'}
        game: {$ref: '#/components/schemas/GameRequest'}
        replay: {$ref: '#/components/schemas/ReplayRequest'}
        role:
          type: string
          enum: [declarer, loser]
          description: With `hand`. By default `declarer`, unless the charge is one that no show costs.
        had_turn: {type: boolean, description: With a loser's `hand`. It counts under `deal_show`.}
        submitted: {type: boolean, description: With a loser's `hand`. It counts under `unsubmitted_hand`.}
        point_value: {$ref: '#/components/schemas/Stake', description: With `hand`. Prices a difference in
            points.}
        currency_decimals: {$ref: '#/components/schemas/CurrencyDecimals'}
        currency: {$ref: '#/components/schemas/CurrencyCode'}
        seat_count: {type: integer, minimum: 2, maximum: 50, description: 'With `deal`. How many played, if
            some are not sent.'}
        not_known:
          type: [array, 'null']
          maxItems: 7
          items: {$ref: '#/components/schemas/NotKnown'}
          description: Fields that are not known, so that their defaults do not stand.
        player: {$ref: '#/components/schemas/PlayerId', description: The HTML report is then for this player
            alone.}
        reveal_seeds: {type: boolean, description: True prints any seeds in the report. Its reader can then
            work out every hand.}
        ruling: {$ref: '#/components/schemas/Ruling', description: 'Required, unless a game''s deals have
            their own `ruled`.'}
      additionalProperties: false
    DistanceRequest:
      description: Has one of `groups`, `cards` and `text`. It may have one card more than a hand.
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        at: {$ref: '#/components/schemas/Moment'}
        ruleset: {type: string, minLength: 1, maxLength: 128, description: From an earlier answer. The request
            is refused under any other settings.}
        variant: {type: string, minLength: 1, maxLength: 128, description: A name from `/v1/variants`. By
            default `points`.}
        rules: {$ref: '#/components/schemas/Rules'}
        wild_joker:
          description: The cut card, or a bare rank as text. `null` or `"none"` says that there is none. Required
            wherever cards are judged, unless `wild_ranks` is 0.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        second_wild_joker:
          description: Required where `wild_ranks` is 2, and `null` or `"none"` while it is closed. A replay
            takes it up front and opens it itself.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        groups:
          description: The grouping is ignored.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Cards'}
          x-also:
          - {type: string}
          - type: array
            items:
              anyOf:
              - {$ref: '#/components/schemas/Cards'}
              - {$ref: '#/components/schemas/Card'}
        cards:
          description: One string of cards, parted by spaces or commas, is read too.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Card'}
          x-also:
          - {type: string}
        text: {type: string, maxLength: 4000, description: The hand as a person types it.}
        unavailable:
          description: Cards that cannot be drawn. The cut card is one only if it is listed here.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Card'}
          x-also:
          - {type: string}
      additionalProperties: false
    ShuffleRequest:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        at: {$ref: '#/components/schemas/Moment'}
        ruleset: {type: string, minLength: 1, maxLength: 128, description: From an earlier answer. The request
            is refused under any other settings.}
        variant: {type: string, minLength: 1, maxLength: 128, description: A name from `/v1/variants`. By
            default `points`.}
        rules: {$ref: '#/components/schemas/Rules'}
        players: {$ref: '#/components/schemas/Players'}
        shuffle: {$ref: '#/components/schemas/Seeds'}
        first_player: {$ref: '#/components/schemas/PlayerId', description: By default the seeds choose.}
      required: [players, shuffle]
      additionalProperties: false
    ViewRequest:
      description: A record, as for a replay, and the player whose view is wanted.
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        at: {$ref: '#/components/schemas/Moment'}
        ruleset: {type: string, minLength: 1, maxLength: 128, description: From an earlier answer. The request
            is refused under any other settings.}
        variant: {type: string, minLength: 1, maxLength: 128, description: A name from `/v1/variants`. By
            default `points`.}
        rules: {$ref: '#/components/schemas/Rules'}
        wild_joker:
          description: The cut card, or a bare rank as text. `null` or `"none"` says that there is none. Required
            wherever cards are judged, unless `wild_ranks` is 0.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        second_wild_joker:
          description: Required where `wild_ranks` is 2, and `null` or `"none"` while it is closed. A replay
            takes it up front and opens it itself.
          type: [string, 'null']
          x-also:
          - type: object
            required: [rank]
          - type: object
            required: [r]
          - {type: integer}
        open_card: {$ref: '#/components/schemas/Card', description: The card that opened the waste. There
            is none under `eleventh_card`.}
        rake_percent: {$ref: '#/components/schemas/Percent', description: By default 0.}
        currency_decimals: {$ref: '#/components/schemas/CurrencyDecimals'}
        currency: {$ref: '#/components/schemas/CurrencyCode'}
        point_value: {$ref: '#/components/schemas/Stake', description: Without it the answer has points only.
            Refused in Pool and Deals.}
        point_value_step: {$ref: '#/components/schemas/Stake', description: 'Raise rummy: added to `point_value`
            each time play comes round to the starting seat.'}
        point_value_max: {$ref: '#/components/schemas/Stake', description: 'Raise rummy: the most that a point
            comes to be worth.'}
        players: {$ref: '#/components/schemas/Players'}
        shuffle: {$ref: '#/components/schemas/Seeds'}
        hands:
          type: [object, 'null']
          additionalProperties: {$ref: '#/components/schemas/Cards'}
        stock:
          description: Top first, as much of it as is known.
          type: [array, 'null']
          maxItems: 200
          items: {$ref: '#/components/schemas/Card'}
          x-also:
          - {type: string}
        stock_size: {type: integer, minimum: 0, maximum: 200, description: If `stock` is not all of it.}
        toss:
          type: [object, 'null']
          additionalProperties: {$ref: '#/components/schemas/Card'}
        first_player: {$ref: '#/components/schemas/PlayerId', description: 'By default the seeds'' choice,
            the toss''s winner, or else the first seat.'}
        moves:
          type: array
          maxItems: 5000
          items: {$ref: '#/components/schemas/Move'}
        note: {type: string, minLength: 0, maxLength: 2000, description: For staff. It is in no player's report.}
        message: {type: string, minLength: 0, maxLength: 2000, description: For the player. It is in every
            report.}
        player: {$ref: '#/components/schemas/PlayerId'}
        move: {$ref: '#/components/schemas/Move', description: 'A move as this player sent it. It is made
            after `moves`, if it is legal.'}
      required: [moves, player, players]
      additionalProperties: false
    BatchRequest:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        meta:
          description: The caller's own, up to 4,096 bytes. It is echoed.
          type: [object, 'null']
          additionalProperties: true
        at: {$ref: '#/components/schemas/Moment'}
        ruleset: {type: string, minLength: 1, maxLength: 128, description: From an earlier answer. The request
            is refused under any other settings.}
        hands:
          type: array
          maxItems: 1000
          items:
            $ref: '#/components/schemas/HandRequest'
            x-also:
            - {}
      required: [hands]
      additionalProperties: false
    ReadRequest:
      type: object
      properties:
        text: {type: string, maxLength: 4000}
      required: [text]
      additionalProperties: false
    RowsRequest:
      type: object
      properties:
        text: {type: string, minLength: 1, maxLength: 200000, description: 'The rows of one deal or one game,
            with their header: as CSV, or from psql.'}
      required: [text]
      additionalProperties: false
    ReceiptRequest:
      type: object
      properties:
        receipt: {type: string, description: 'A receipt, or the text of a report, or of an answer that holds
            one.'}
        report: {type: string, description: 'A report, to be checked as being of that receipt''s case.'}
      required: [receipt]
      additionalProperties: false
    HandAnswer:
      type: object
      properties:
        valid: {type: boolean, description: 'As grouped; at its best for `cards`, or under `auto_arrange`.'}
        score: {type: integer, description: The score of the arrangement that `valid` is about.}
        penalty: {type: integer, description: 'What declaring it costs: 0, or the wrong-show penalty.'}
        reasons:
          type: array
          items: {$ref: '#/components/schemas/Reason'}
        declared: {$ref: '#/components/schemas/Arrangement', description: 'Only when `groups` were sent, and
            in their order.'}
        best: {$ref: '#/components/schemas/BestArrangement'}
        jokers: {$ref: '#/components/schemas/CardNames', description: 'Every card that is a joker at this
            table, held or not.'}
        value: {type: integer, description: What its value cards collect from each other player.}
        value_cards: {$ref: '#/components/schemas/CardNames', description: 'Under `neighbour_jokers`: the
            lower joker, the cut card and the upper joker.'}
        special_show:
          type: string
          description: The way in which it wins, if not by its melds.
          enum: [tunnelas, dublees, jokers, marriages]
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        ruleset: {type: string, description: A digest of the settings in force.}
        engine: {$ref: '#/components/schemas/Engine'}
        receipt: {type: string, description: 'A compact JWS, signed with Ed25519.'}
        read_as: {$ref: '#/components/schemas/ReadAs', description: Whether the hand was taken as grouped.}
        loser_pays:
          type: [integer, 'null']
          description: What the hand costs if another player wins, where that follows from it alone.
      required: [valid, score, penalty, reasons, best, jokers, value, ruleset, engine, read_as, loser_pays]
    Reason:
      type: object
      properties:
        code:
          type: string
          enum: [no_pure_sequence, too_few_sequences, no_sequence_of_four, invalid_group, no_special_show,
            escape_only, knock_above_limit]
        detail: {type: string}
      required: [code, detail]
    Arrangement:
      type: object
      properties:
        valid: {type: boolean}
        score: {type: integer, description: 'Capped, and without the loser''s minimum.'}
        basis: {$ref: '#/components/schemas/Basis'}
        counted: {type: integer, description: 'The card points that count, before the cap or a full count.'}
        groups:
          type: array
          items: {$ref: '#/components/schemas/Group'}
        lay_offs:
          type: array
          items: {$ref: '#/components/schemas/LayOff'}
          description: In `basic` and gin. Each `meld` is an index into `table_melds`, or the knocker's groups.
      required: [valid, score, basis, counted, groups]
    Basis:
      enum: [outside_melds, outside_pure_sequences, all_cards, full_count, special_show, escape]
      type: string
    GroupReason:
      type: object
      properties:
        code:
          type: string
          enum: [too_short, too_long, repeated_suit, repeated_rank, gap, wraps_around, ace_is_low, mixed,
            too_many_jokers, only_jokers]
        detail: {type: string}
      required: [code, detail]
      description: Why an `invalid` group is no meld.
    Group:
      type: object
      properties:
        cards: {$ref: '#/components/schemas/CardNames'}
        kind:
          type: string
          enum: [pure_sequence, impure_sequence, set, invalid, tunnela, dublee, jokers, marriage, empty]
        counted: {type: integer, description: The card points that count in this group.}
        card_points:
          type: array
          items: {type: integer}
          description: Card for card, where the group counts anything.
        stands_for: {$ref: '#/components/schemas/CardNames', description: 'Card for card, where a joker stands
            in.'}
        reason: {$ref: '#/components/schemas/GroupReason'}
      required: [cards, kind, counted]
    CardNames:
      type: array
      items: {type: string, pattern: '^(JK|([2-9AJQK]|10)[SHDC])$'}
    BestArrangement:
      type: object
      properties:
        valid: {type: boolean}
        score: {type: integer, description: 'Capped, and without the loser''s minimum.'}
        basis: {$ref: '#/components/schemas/Basis'}
        counted: {type: integer, description: 'The card points that count, before the cap or a full count.'}
        groups:
          type: array
          items: {$ref: '#/components/schemas/Group'}
        lay_offs:
          type: array
          items: {$ref: '#/components/schemas/LayOff'}
          description: In `basic` and gin. Each `meld` is an index into `table_melds`, or the knocker's groups.
        deadwood: {$ref: '#/components/schemas/CardNames'}
        deadwood_points:
          type: array
          items: {type: integer}
        discard:
          type: [string, 'null']
          pattern: ^(JK|([2-9AJQK]|10)[SHDC])$
      required: [valid, score, basis, counted, groups, deadwood, deadwood_points, discard]
      description: |-
        Its groups are melds, or what a special show or an escape rests on.

        Each card is in exactly one of its groups, its deadwood, its lay-offs and its discard.
    Echo:
      description: The caller's own, as it was sent.
      x-one-of:
      - {type: string}
      - {type: number}
    Engine: {type: string, description: The version that answered.}
    ReadAs:
      enum: [groups, cards]
      type: string
    DealAnswer:
      type: object
      properties:
        winner:
          type: [string, 'null']
          description: Null in a deal that nobody won.
        rake:
          type: [string, 'null']
          pattern: ^-?[0-9]+(\.[0-9]+)?$
          examples: ['-20.00']
          description: Null without a `point_value`. With the amounts, it adds up to zero.
        players:
          type: array
          items: {$ref: '#/components/schemas/Line'}
        transfers:
          type: array
          items: {$ref: '#/components/schemas/Transfer'}
          description: Who pays whom, in points.
        final: {type: boolean, description: 'Only in a replay. False while a loser may still submit, and so
            change it.'}
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        ruleset: {type: string, description: A digest of the settings in force.}
        engine: {$ref: '#/components/schemas/Engine'}
        receipt: {type: string, description: 'A compact JWS, signed with Ed25519.'}
      required: [winner, rake, players, transfers, ruleset, engine]
    Money:
      type: string
      pattern: ^-?[0-9]+(\.[0-9]+)?$
      examples: ['-20.00']
    Line:
      type: object
      properties:
        id: {type: string}
        points: {type: integer}
        basis: {$ref: '#/components/schemas/Charge'}
        value: {type: integer, description: What its value cards collect from each other player still in.}
        net: {type: integer, description: 'Points gained in all, or if negative, lost. `amount` follows it.'}
        deadwood: {type: integer, description: 'In gin, where the cards are known.'}
        amount: {$ref: '#/components/schemas/Money'}
        point_value: {$ref: '#/components/schemas/Money', description: Where this loser paid at a value of
            their own.}
        hand:
          anyOf:
          - {$ref: '#/components/schemas/Verdict'}
          - {type: 'null'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
      required: [id, points, basis, value, net, hand]
    Charge:
      type: string
      enum: [last_player_in, min_loss, void, valid_show, wrong_show, hand_score, deal_show, unsubmitted_hand,
        deal_ended, first_drop, middle_drop, missed_turns, left_as_first_drop, left_as_middle_drop, out_without_drops,
        value_cards, max_total_loss, leave_penalty, leave_first_turn_penalty, missed_turns_penalty, missed_from_start_penalty,
        went_out, cards_left, knock, gin, big_gin, undercut, lost_to_knock, lost_to_gin, was_undercut, tied,
        wall, forfeit, deadwood, knock_above_limit]
    Verdict:
      type: object
      properties:
        valid: {type: boolean, description: 'As grouped; at its best for `cards`, or under `auto_arrange`.'}
        score: {type: integer, description: The score of the arrangement that `valid` is about.}
        penalty: {type: integer, description: 'What declaring it costs: 0, or the wrong-show penalty.'}
        reasons:
          type: array
          items: {$ref: '#/components/schemas/Reason'}
        declared: {$ref: '#/components/schemas/Arrangement', description: 'Only when `groups` were sent, and
            in their order.'}
        best: {$ref: '#/components/schemas/BestArrangement'}
        jokers: {$ref: '#/components/schemas/CardNames', description: 'Every card that is a joker at this
            table, held or not.'}
        value: {type: integer, description: What its value cards collect from each other player.}
        value_cards: {$ref: '#/components/schemas/CardNames', description: 'Under `neighbour_jokers`: the
            lower joker, the cut card and the upper joker.'}
        special_show:
          type: string
          description: The way in which it wins, if not by its melds.
          enum: [tunnelas, dublees, jokers, marriages]
      required: [valid, score, penalty, reasons, best, jokers, value]
    Transfer:
      type: object
      properties:
        payer: {type: string}
        payee:
          type: [string, 'null']
        points: {type: integer}
        basis: {$ref: '#/components/schemas/Charge'}
      required: [payer, payee, points, basis]
    NoSplit:
      type: object
      properties:
        code:
          type: string
          enum: [game_over, no_split_in_rules, table_too_small, too_many_players, score_too_low, drop_gap_too_wide,
            prize_too_small]
        detail: {type: string}
      required: [code, detail]
    Split:
      type: object
      properties:
        allowed: {type: boolean}
        payouts:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Money'}
        reason: {$ref: '#/components/schemas/NoSplit'}
      required: [allowed]
      description: What a `split` event would pay now, or why there can be none.
    Standing:
      type: object
      properties:
        id: {type: string}
        state:
          enum: [in_play, eliminated, left]
          type: string
        score: {type: integer, description: 'In Pool. In gin, the hand points won.'}
        drops_left: {type: integer, description: In Pool. 0 for a player who is not in.}
        rejoin_score:
          type: [integer, 'null']
          description: 'In Pool. Null: may not rejoin.'
        chips: {type: integer, description: In Deals.}
        points: {type: integer, description: 'In Deals under `lowest_points`: the player''s own.'}
        hands_won: {type: integer, description: In gin.}
        final: {type: integer, description: 'In gin, once finished: the score with its bonuses.'}
      required: [id, state]
    NextDeal:
      type: object
      properties:
        players:
          type: array
          items: {type: string}
          description: Those still in, in seat order.
        rules: {$ref: '#/components/schemas/Rules', description: The settings in which the deal differs from
            the game.}
        ruleset: {type: string, description: The digest of the deal's settings.}
      required: [players, rules, ruleset]
    OtherEvent:
      type: object
      properties:
        event: {type: integer}
        type: {type: string}
        player: {type: string}
        total: {type: integer, description: That player's score or chips after it.}
      required: [event, type]
      description: An event that is not a deal.
    ScoreboardRow:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        at: {$ref: '#/components/schemas/Echo'}
        event: {type: integer, description: An index into `events`.}
        winner:
          type: [string, 'null']
        points:
          type: object
          additionalProperties: {type: integer, minimum: 0}
        totals:
          type: object
          additionalProperties: {type: integer}
          description: Scores or chips after the deal.
        basis:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Charge'}
          description: Where the referee judged the deal.
        doubled: {type: boolean, description: The points count twice in the totals.}
        tie_breaker: {type: boolean}
        void: {type: boolean, description: 'The deal was called off, and does not count.'}
        eliminated:
          type: array
          items: {type: string}
          description: Those whom the deal put out, if any.
        from_seeds: {$ref: '#/components/schemas/SeededDeal', description: If its record has `shuffle`.}
      required: [event, winner, points, totals]
    Game:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        ruleset: {type: string, description: A digest of the settings in force.}
        engine: {$ref: '#/components/schemas/Engine'}
        receipt: {type: string, description: 'A compact JWS, signed with Ed25519.'}
        status:
          enum: [in_progress, tie_breaker, finished, void]
          type: string
        prize: {$ref: '#/components/schemas/Money'}
        rake: {$ref: '#/components/schemas/Money'}
        payouts:
          type: [object, 'null']
          additionalProperties: {$ref: '#/components/schemas/Money'}
          description: For those paid. Null until the game is finished or void.
        split: {$ref: '#/components/schemas/Split'}
        deals: {type: integer, description: 'In Deals: how many are played before any tie-breaker.'}
        winner: {type: string, description: 'In gin, once the match is finished.'}
        players:
          type: array
          items: {$ref: '#/components/schemas/Standing'}
        next_deal:
          anyOf:
          - {$ref: '#/components/schemas/NextDeal'}
          - {type: 'null'}
          description: Null once the game is over.
        other_events:
          type: array
          items: {$ref: '#/components/schemas/OtherEvent'}
        scoreboard:
          type: array
          items: {$ref: '#/components/schemas/ScoreboardRow'}
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Caution'}
      required: [ruleset, engine, status, prize, rake, payouts, split, players, next_deal, other_events, scoreboard,
        warnings]
    SeededDeal:
      type: object
      properties:
        commitment: {type: string, description: 'The SHA-256 of the server seed, in lower-case hex.'}
        hands:
          type: object
          additionalProperties: {$ref: '#/components/schemas/CardNames'}
        wild_joker: {type: string, pattern: '^(JK|([2-9AJQK]|10)[SHDC])$'}
        second_wild_joker: {type: string, pattern: '^(JK|([2-9AJQK]|10)[SHDC])$'}
        open_card: {type: string, pattern: '^(JK|([2-9AJQK]|10)[SHDC])$', description: Not under `eleventh_card`.}
        stock: {$ref: '#/components/schemas/CardNames', description: Top first.}
        first_player: {type: string}
      required: [commitment, hands, stock, first_player]
      description: The deal that some seeds fix. It holds every card, so it is not for players.
    Caution:
      type: object
      properties:
        code:
          type: string
          enum: [short_shoe, ruled_not_tested, seed_reused]
        detail: {type: string}
      required: [code, detail]
      description: Something that was judged as it was sent, but is probably not what the caller means.
    Show:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        at: {$ref: '#/components/schemas/Echo'}
        player: {type: string}
        move: {type: integer}
        hand: {$ref: '#/components/schemas/Verdict'}
      required: [player, move, hand]
    DealtHand:
      type: object
      properties:
        player: {type: string}
        hand: {$ref: '#/components/schemas/CardNames'}
      required: [player, hand]
    Action:
      type: string
      enum: [draw, discard, show, submit, drop, miss, leave, meld, lay_off, pass, knock, reshuffle, void]
    Turn:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        at: {$ref: '#/components/schemas/Echo'}
        from:
          type: [string, 'null']
          description: '`stock` or `waste`, if a card was drawn.'
        player: {type: string}
        move: {type: integer, description: The index of its last move.}
        ended_by: {$ref: '#/components/schemas/Action'}
        drew:
          type: [string, 'null']
          pattern: ^(JK|([2-9AJQK]|10)[SHDC])$
        discarded:
          type: [string, 'null']
          pattern: ^(JK|([2-9AJQK]|10)[SHDC])$
        hand: {$ref: '#/components/schemas/CardNames', description: This player's. The other hands are as
            they last were.}
        outcome:
          enum: [show, in_play, first_drop, middle_drop, drop, missed_turns, left_table, went_out, knock,
            wall, null]
          type: [string, 'null']
          description: Null while the player plays on.
        open_card:
          type: [string, 'null']
          pattern: ^(JK|([2-9AJQK]|10)[SHDC])$
        stock_size: {type: integer}
        table_melds:
          type: array
          items: {$ref: '#/components/schemas/CardNames'}
          description: In `basic`, when they have changed.
        second_joker_open: {type: boolean}
      required: [from, player, move, ended_by, drew, discarded, hand, outcome, open_card, stock_size]
      description: A turn, or a drop or leaving out of turn, and the table after it.
    TableNow:
      type: object
      properties:
        to_play:
          type: [string, 'null']
          description: Null once play is over.
        phase:
          enum: [upcard, draw, discard, submit, over]
          type: string
        hands:
          type: object
          additionalProperties: {$ref: '#/components/schemas/CardNames'}
        open_card:
          type: [string, 'null']
          pattern: ^(JK|([2-9AJQK]|10)[SHDC])$
        stock_size: {type: integer}
        legal_moves:
          type: array
          items: {$ref: '#/components/schemas/LegalMove'}
      required: [to_play, phase, hands, open_card, stock_size, legal_moves]
      description: The deal after its last legal move.
    Replay:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        ruleset: {type: string, description: A digest of the settings in force.}
        engine: {$ref: '#/components/schemas/Engine'}
        receipt: {type: string, description: 'A compact JWS, signed with Ed25519.'}
        legal: {type: boolean}
        violation:
          anyOf:
          - {$ref: '#/components/schemas/IllegalMove'}
          - {type: 'null'}
        settlement:
          anyOf:
          - {$ref: '#/components/schemas/Settlement'}
          - {type: 'null'}
          description: Null if the record is unfinished or illegal.
        shows:
          type: array
          items: {$ref: '#/components/schemas/Show'}
        dealt:
          type: array
          items: {$ref: '#/components/schemas/DealtHand'}
          description: The hands before the first move, in seat order.
        open_card:
          type: [string, 'null']
          pattern: ^(JK|([2-9AJQK]|10)[SHDC])$
          description: Null under `eleventh_card`.
        from_seeds: {$ref: '#/components/schemas/SeededDeal', description: If the record has `shuffle`.}
        jokers: {$ref: '#/components/schemas/CardNames', description: The cards that are jokers from the start.}
        second_jokers: {$ref: '#/components/schemas/CardNames', description: 'The cards that become jokers
            too, from a turn with `second_joker_open`.'}
        turns:
          type: array
          items: {$ref: '#/components/schemas/Turn'}
        state: {$ref: '#/components/schemas/TableNow'}
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Caution'}
      required: [ruleset, engine, legal, violation, settlement, shows, dealt, open_card, jokers, second_jokers,
        turns, state, warnings]
    IllegalMove:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        at: {$ref: '#/components/schemas/Echo'}
        move: {type: integer, description: An index into `moves`.}
        code:
          type: string
          enum: [wrong_first_player, out_of_turn, player_out, deal_over, already_drawn, must_draw_first, missing_discard,
            wrong_card_drawn, empty_pile, too_many_copies, card_not_held, drop_not_allowed, wrong_reshuffle,
            no_valid_show, already_submitted, not_in_this_game, discarded_taken_card, invalid_meld, too_many_melds,
            invalid_lay_off, joker_taken_from_waste, wrong_pile, nothing_to_pass, must_knock, knock_above_limit,
            lay_off_after_gin, not_from_seeds, wrong_commitment]
        detail: {type: string}
      required: [move, code, detail]
      description: The first illegal move.
    Settlement:
      type: object
      properties:
        winner:
          type: [string, 'null']
          description: Null in a deal that nobody won.
        rake:
          type: [string, 'null']
          pattern: ^-?[0-9]+(\.[0-9]+)?$
          examples: ['-20.00']
          description: Null without a `point_value`. With the amounts, it adds up to zero.
        players:
          type: array
          items: {$ref: '#/components/schemas/Line'}
        transfers:
          type: array
          items: {$ref: '#/components/schemas/Transfer'}
          description: Who pays whom, in points.
        final: {type: boolean, description: 'Only in a replay. False while a loser may still submit, and so
            change it.'}
      required: [winner, rake, players, transfers]
    LegalMove:
      description: A move that may be made next.
      type: object
      properties:
        id: {$ref: '#/components/schemas/Reference'}
        at: {$ref: '#/components/schemas/Moment'}
        meta: {description: 'The caller''s own, up to 4,096 bytes. It is echoed.', type: object, additionalProperties: true}
        move:
          type: string
          enum: [draw, discard, show, submit, drop, miss, leave, meld, lay_off, pass, knock, reshuffle, void]
        player: {$ref: '#/components/schemas/PlayerId'}
        from:
          type: string
          enum: [stock, waste]
          description: The pile that is drawn from.
        card: {$ref: '#/components/schemas/Card', description: 'The card that is discarded, or that the platform
            logged as drawn.'}
        discard: {$ref: '#/components/schemas/Card', description: 'The card laid aside. A `knock` leaves it
            out only for big gin. For a `miss` it is the automatic discard, if the player had drawn.'}
        groups:
          description: A `knock` with none is melded at its best.
          type: array
          maxItems: 200
          items: {$ref: '#/components/schemas/Cards'}
          x-also:
          - {type: string}
          - type: array
            items:
              anyOf:
              - {$ref: '#/components/schemas/Cards'}
              - {$ref: '#/components/schemas/Card'}
        lay_offs:
          type: array
          maxItems: 50
          items: {$ref: '#/components/schemas/LayOff'}
          description: 'In gin: each `meld` is one of the knocker''s groups.'
        meld: {type: integer, minimum: 0, maximum: 200, description: 'Counted from 0, in the order put down.'}
        cards: {$ref: '#/components/schemas/Cards'}
        stock: {$ref: '#/components/schemas/Cards', description: 'The new stock, top first, as much of it
            as is known.'}
        whole: {type: boolean, description: 'True says that `stock` is all of it, so a card missing is illegal.'}
        costs: {type: integer, description: What a drop or leaving costs. Do not send it back.}
      required: [move]
    Figure:
      description: A flag, points, an amount, a player's id or a setting's value.
      x-one-of:
      - {type: boolean}
      - {type: integer}
      - {type: string}
      - {type: 'null'}
    Fault:
      type: object
      properties:
        pointer:
          type: string
          description: A JSON Pointer into the body, as a URI fragment.
          examples: ['#/groups/1/2']
        code:
          type: string
          enum: [broken_json, duplicate_key, not_a_number, broken_text, too_deep, too_long, too_large, required,
            wrong_type, out_of_range, unknown_value, unknown_field, unknown_parameter, unknown_setting, unknown_variant,
            contradictory_fields, contradictory_settings, not_in_this_game, unknown_card, bare_integer, flat_groups,
            wrong_card_count, too_many_copies, invalid_meld, card_not_held, finer_than_minor_unit, wrong_player_count,
            duplicate_id, unknown_player, missing_player, player_out, put_out_wrongly, broken_csv, unknown_format,
            not_text, ambiguous_number, no_winner, two_winners, drop_not_allowed, impossible_points, rejoin_not_allowed,
            split_not_allowed, game_over, unknown_stock_card, no_signing_key, work_budget_spent, unauthorized,
            not_found, method_not_allowed, timeout, bad_request, not_ready, internal_error, unsupported_encoding,
            overloaded, ambiguous_text, bare_rank, knock_above_limit, invalid_lay_off, lay_off_after_gin,
            unknown_language, wrong_ruleset, unfinished_deal, loss_without_minus, net_in_money, minor_units,
            rake_as_fraction, wrong_first_player, out_of_turn, deal_over, already_drawn, must_draw_first,
            missing_discard, wrong_card_drawn, empty_pile, wrong_reshuffle, no_valid_show, already_submitted,
            discarded_taken_card, too_many_melds, joker_taken_from_waste, wrong_pile, nothing_to_pass, must_knock,
            not_from_seeds, wrong_commitment]
        detail: {type: string}
      required: [pointer, code, detail]
    Problem:
      type: object
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        errors:
          type: array
          items: {$ref: '#/components/schemas/Fault'}
          minItems: 1
          maxItems: 20
        line: {type: integer, description: 'In broken JSON, where the parser stopped. It counts from 1.'}
        column: {type: integer, description: 'The same, in characters.'}
      required: [type, title, status, detail, errors]
    Seal:
      type: object
      properties:
        format: {type: integer}
        issued_at: {type: string, description: RFC 3339 in UTC.}
        engine: {type: string, description: The version that made the report.}
        fingerprint: {type: string}
        digest: {type: string, description: 'Of the report''s text, markup and styles.'}
        id: {$ref: '#/components/schemas/Echo'}
        player: {type: string, description: 'Whom it is for, unless it is for staff.'}
      required: [format, issued_at, engine, fingerprint, digest]
      description: What a report's seal signs. It holds no cards.
    Owed:
      type: object
      properties:
        to:
          enum: [player, platform]
          type: string
        amount: {$ref: '#/components/schemas/Money'}
      required: [to, amount]
      description: For money, what is owed between this player and the platform.
    Difference:
      type: object
      properties:
        field:
          type: string
          enum: [valid, deadwood, winner, points, net, amounts, payouts, totals, eliminated]
        player: {type: string}
        event: {type: integer, description: 'In a game, the deal that this is about.'}
        ruled: {$ref: '#/components/schemas/Figure'}
        correct: {$ref: '#/components/schemas/Figure', description: 'Null if nobody won, or if it depends
            on something in `missing`.'}
        owed: {$ref: '#/components/schemas/Owed'}
        at_least: {$ref: '#/components/schemas/Figure', description: 'The lowest that `correct` can be, if
            it is not known.'}
        at_most: {$ref: '#/components/schemas/Figure', description: 'The highest that `correct` can be, if
            it is not known.'}
      required: [field, ruled, correct]
    MissingField:
      type: string
      enum: [groups, hand, first_turn, had_turn, submitted, role, rake_percent, point_value, game_id, stock_size,
        seat_count, entry_fee, events, state]
    Missing:
      type: object
      properties:
        player:
          type: [string, 'null']
        field: {$ref: '#/components/schemas/MissingField'}
        event: {type: integer, description: 'In a game, the deal that this is about.'}
        detail: {type: string, description: What would decide it.}
      required: [player, field, detail]
    Debt:
      type: object
      properties:
        to:
          enum: [player, platform]
          type: string
        amount: {$ref: '#/components/schemas/Money'}
        player:
          type: [string, 'null']
      required: [to, amount, player]
    WhyUnpriced:
      enum: [no_point_value, no_entry_fee, points_have_no_price, score_only, needs_whole_deal, winnings_unknown,
        had_turn_not_stated, submitted_not_stated, role_not_stated, drop_not_stated, groups_not_stated, hand_not_stated,
        rake_not_stated, stock_size_not_stated, seat_count_not_stated, events_not_stated, state_not_stated,
        winner_not_stated, charge_not_stated, amount_not_stated, payout_not_stated, winner_also_lost, unfinished,
        rejoined_later]
      type: string
    Unpriced:
      type: object
      properties:
        player:
          type: [string, 'null']
        code: {$ref: '#/components/schemas/WhyUnpriced'}
        detail: {type: string, description: 'The wrong, and what is missing to price it.'}
        points: {type: integer, description: 'If known: how many the ruling leaves the player short, or if
            negative, over.'}
        at_least: {$ref: '#/components/schemas/Money', description: 'If known: the least that the player is
            due. A debt is negative.'}
        at_most: {$ref: '#/components/schemas/Money', description: 'If known: the most that the player is
            due. A debt is negative.'}
      required: [player, code, detail]
    Remedy:
      type: object
      properties:
        player: {type: string}
        amount: {$ref: '#/components/schemas/Money'}
      required: [player, amount]
    RuleChange:
      type: object
      properties:
        setting: {type: string}
        value: {$ref: '#/components/schemas/Figure'}
      required: [setting, value]
    Cause:
      enum: [grouped_wrongly, no_winning_grouping, other_house_rule, misjudged, miscounted]
      type: string
    Breach:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        at: {$ref: '#/components/schemas/Echo'}
        event: {type: integer, description: In a game.}
        move: {type: integer, description: 'In a record, or in a game''s deal that came as one.'}
        code: {type: string, description: '`wrong_ruling`, or the code that settling the game or replaying
            the record would give.'}
        detail: {type: string}
      required: [code, detail]
      description: The first event of a game, or move of a record, that is wrong.
    AuditedHand:
      type: object
      properties:
        player:
          type: [string, 'null']
        role:
          enum: [declarer, loser]
          type: string
        hand: {$ref: '#/components/schemas/Verdict'}
      required: [player, role, hand]
    Audit:
      type: object
      properties:
        finding:
          enum: [upheld, overturned, undecidable]
          type: string
        differences:
          type: array
          items: {$ref: '#/components/schemas/Difference'}
        missing:
          type: array
          items: {$ref: '#/components/schemas/Missing'}
          description: Each fact that the audit was not told, and that matters to the ruling.
        owed:
          type: array
          items: {$ref: '#/components/schemas/Debt'}
          description: Sums between a player and the platform that follow for certain from the rules and the
            ruling.
        unpriced:
          type: array
          items: {$ref: '#/components/schemas/Unpriced'}
          description: Wrongs whose sum is not known. Read this before taking an empty `owed` for nothing
            owed.
        remedies:
          type: array
          items: {$ref: '#/components/schemas/Remedy'}
          description: What would make a player whole where the true end cannot be known, in seat order. It
            is the operator's to grant, and is no part of `owed`.
        warnings:
          type: array
          items: {$ref: '#/components/schemas/Caution'}
        would_hold_under:
          type: array
          items: {$ref: '#/components/schemas/RuleChange'}
          description: Each single change of a setting under which the ruling can be right.
        all_changes_tried: {type: boolean, description: False if the work budget ran out first. The finding
            stands either way.}
        explanation:
          type: array
          items: {type: string}
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        ruleset: {type: string, description: A digest of the settings in force.}
        engine: {$ref: '#/components/schemas/Engine'}
        receipt: {type: string, description: 'A compact JWS, signed with Ed25519.'}
        subject:
          enum: [hand, deal, game, replay]
          type: string
        causes:
          type: array
          items: {$ref: '#/components/schemas/Cause'}
        currency: {type: string}
        violation:
          anyOf:
          - {$ref: '#/components/schemas/Breach'}
          - {type: 'null'}
        at: {$ref: '#/components/schemas/Echo'}
        brand: {type: string}
        note: {type: string}
        message: {type: string}
        hands:
          type: array
          items: {$ref: '#/components/schemas/AuditedHand'}
          description: The hands behind the finding. For a game, those of the first deal that was ruled wrongly.
        settlement: {$ref: '#/components/schemas/Settlement', description: 'For a record, the end that the
            ruling was held against, if that is not the one in `result`.'}
        result:
          type: [object, 'null']
          additionalProperties: true
          x-one-of:
          - {$ref: '#/components/schemas/HandAnswer'}
          - {$ref: '#/components/schemas/DealAnswer'}
          - {$ref: '#/components/schemas/Game'}
          - {$ref: '#/components/schemas/Replay'}
          - {type: 'null'}
          description: The subject's own answer. Where facts are open, it is for the reading that is nearest
            to the ruling. Null for a deal that a wrong show left unfinished, or that lacks a seat.
      required: [finding, differences, missing, owed, unpriced, remedies, warnings, would_hold_under, all_changes_tried,
        explanation, ruleset, engine, subject, causes, violation, hands, result]
    NearestShow:
      type: object
      properties:
        groups:
          type: array
          items: {$ref: '#/components/schemas/CardNames'}
          description: They would be valid if shown.
        draw: {$ref: '#/components/schemas/CardNames'}
        discard: {$ref: '#/components/schemas/CardNames'}
      required: [groups, draw, discard]
      description: One show that takes the fewest draws.
    DistanceAnswer:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        ruleset: {type: string, description: A digest of the settings in force.}
        engine: {$ref: '#/components/schemas/Engine'}
        cards_away:
          type: [integer, 'null']
          description: The fewest cards that must be drawn, with a discard for each, to hold a valid show.
            Null if no show can be reached.
        nearest:
          anyOf:
          - {$ref: '#/components/schemas/NearestShow'}
          - {type: 'null'}
        outs:
          type: object
          additionalProperties: {type: integer, minimum: 1}
          description: Each card that would lower `cards_away`, with the copies left. Not given for a hand
            with one card more.
      required: [ruleset, engine, cards_away, nearest]
    TurnReview:
      type: object
      properties:
        move: {type: integer, description: The index of the turn's last move.}
        cards_away:
          type: [integer, 'null']
          description: After the turn. Null if no show can be reached.
      required: [move, cards_away]
    PlayerReview:
      type: object
      properties:
        id: {type: string}
        dealt_cards_away:
          type: [integer, 'null']
          description: Before the first move. Null if no show can be reached.
        turns:
          type: array
          items: {$ref: '#/components/schemas/TurnReview'}
        missed_shows:
          type: array
          items: {type: integer}
          description: The index of each move by which the player, having drawn and able to make a valid show,
            did something else.
      required: [id, dealt_cards_away, turns, missed_shows]
    Review:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        ruleset: {type: string, description: A digest of the settings in force.}
        engine: {$ref: '#/components/schemas/Engine'}
        legal: {type: boolean}
        violation:
          anyOf:
          - {$ref: '#/components/schemas/IllegalMove'}
          - {type: 'null'}
        players:
          type: array
          items: {$ref: '#/components/schemas/PlayerReview'}
      required: [ruleset, engine, legal, violation, players]
      description: A record is reviewed as far as its first illegal move.
    ShuffleAnswer:
      type: object
      properties:
        commitment: {type: string, description: 'The SHA-256 of the server seed, in lower-case hex.'}
        hands:
          type: object
          additionalProperties: {$ref: '#/components/schemas/CardNames'}
        wild_joker: {type: string, pattern: '^(JK|([2-9AJQK]|10)[SHDC])$'}
        second_wild_joker: {type: string, pattern: '^(JK|([2-9AJQK]|10)[SHDC])$'}
        open_card: {type: string, pattern: '^(JK|([2-9AJQK]|10)[SHDC])$', description: Not under `eleventh_card`.}
        stock: {$ref: '#/components/schemas/CardNames', description: Top first.}
        first_player: {type: string}
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        ruleset: {type: string, description: A digest of the settings in force.}
        engine: {$ref: '#/components/schemas/Engine'}
      required: [commitment, hands, stock, first_player, ruleset, engine]
      description: It holds every card, so it is not for players.
    SeatInView:
      type: object
      properties:
        id: {type: string}
        hand_size: {type: integer}
        outcome: {$ref: '#/components/schemas/Outcome'}
      required: [id, hand_size, outcome]
    View:
      type: object
      properties:
        ruleset: {type: string, description: A digest of the settings in force.}
        engine: {$ref: '#/components/schemas/Engine'}
        id: {$ref: '#/components/schemas/Echo'}
        player: {type: string}
        hand: {$ref: '#/components/schemas/CardNames'}
        to_play:
          type: [string, 'null']
          description: Null once play is over.
        phase:
          enum: [upcard, draw, discard, submit, over]
          type: string
        wild_joker:
          type: [string, 'null']
          description: As the record or its seeds give it.
        second_wild_joker:
          type: [string, 'null']
          description: Null while it is closed.
        jokers: {$ref: '#/components/schemas/CardNames'}
        first_upcard: {type: string, pattern: '^(JK|([2-9AJQK]|10)[SHDC])$', description: The card that opened
            the waste.}
        waste: {$ref: '#/components/schemas/CardNames', description: Top first.}
        stock_size: {type: integer}
        table_melds:
          type: array
          items: {$ref: '#/components/schemas/CardNames'}
          description: In `basic`, the melds. For a defender in gin, the knocker's groups.
        still_in:
          type: array
          items: {type: string}
          description: Those whose `outcome` is `in_play`.
        players:
          type: array
          items: {$ref: '#/components/schemas/SeatInView'}
        legal_moves:
          type: array
          items: {$ref: '#/components/schemas/LegalMove'}
          description: This player's own. A move that puts cards down is listed without them.
        needs_reshuffle: {type: boolean, description: 'The stock is empty, and the platform should add the
            move `reshuffle`.'}
        needs_void: {type: boolean, description: 'The record is nearly too long, and the platform should add
            the move `void`.'}
        accepted_move: {$ref: '#/components/schemas/LegalMove', description: 'The request''s `move`, as the
            platform should record it.'}
      required: [ruleset, engine, player, hand, to_play, phase, jokers, waste, stock_size, still_in, players,
        legal_moves, needs_reshuffle]
      description: All that one player may know. It can be sent to that player as it is.
    BatchResult:
      type: object
      properties:
        valid: {type: boolean, description: 'As grouped; at its best for `cards`, or under `auto_arrange`.'}
        score: {type: integer, description: The score of the arrangement that `valid` is about.}
        penalty: {type: integer, description: 'What declaring it costs: 0, or the wrong-show penalty.'}
        reasons:
          type: array
          items: {$ref: '#/components/schemas/Reason'}
        declared: {$ref: '#/components/schemas/Arrangement', description: 'Only when `groups` were sent, and
            in their order.'}
        best: {$ref: '#/components/schemas/BestArrangement'}
        jokers: {$ref: '#/components/schemas/CardNames', description: 'Every card that is a joker at this
            table, held or not.'}
        value: {type: integer, description: What its value cards collect from each other player.}
        value_cards: {$ref: '#/components/schemas/CardNames', description: 'Under `neighbour_jokers`: the
            lower joker, the cut card and the upper joker.'}
        special_show:
          type: string
          description: The way in which it wins, if not by its melds.
          enum: [tunnelas, dublees, jokers, marriages]
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        ruleset: {type: string, description: A digest of the settings in force.}
        engine: {$ref: '#/components/schemas/Engine'}
        receipt: {type: string, description: 'A compact JWS, signed with Ed25519.'}
        read_as: {$ref: '#/components/schemas/ReadAs', description: Whether the hand was taken as grouped.}
        loser_pays:
          type: [integer, 'null']
          description: What the hand costs if another player wins, where that follows from it alone.
        error: {$ref: '#/components/schemas/Problem'}
      description: Has `error`, or else all that a hand's answer has.
    BatchAnswer:
      type: object
      properties:
        id: {$ref: '#/components/schemas/Echo'}
        meta: {type: object, additionalProperties: true, description: 'The caller''s own, up to 4,096 bytes.
            It is echoed.'}
        engine: {$ref: '#/components/schemas/Engine'}
        results:
          type: array
          items: {$ref: '#/components/schemas/BatchResult'}
      required: [engine, results]
    HandAsRead:
      type: object
      properties:
        read_as: {$ref: '#/components/schemas/ReadAs', description: Whether the hand was taken as grouped.}
        groups:
          type: array
          items: {$ref: '#/components/schemas/CardNames'}
        cards: {$ref: '#/components/schemas/CardNames'}
        engine: {$ref: '#/components/schemas/Engine'}
      required: [read_as, engine]
    RowsAsRead:
      type: object
      properties:
        request: {type: object, additionalProperties: true, description: 'An `AuditRequest`, to send to `/v1/audits`.'}
        engine: {$ref: '#/components/schemas/Engine'}
      required: [request, engine]
    ReceiptContents:
      type: object
      properties:
        format: {type: integer}
        issued_at: {type: string, description: RFC 3339 in UTC.}
        engine: {type: string, description: The version that issued it.}
        operation:
          type: string
          enum: [validate, settle_deal, settle_game, replay, audit]
        request: {type: object, additionalProperties: true, description: In standard spelling.}
        rules: {$ref: '#/components/schemas/Rules'}
        answer: {type: object, additionalProperties: true}
        letterhead:
          type: object
          additionalProperties: {type: string}
          description: 'From engine 1.2.0: the operator''s name and contact.'
        wording: {type: string, description: 'From engine 1.2.0: a digest of a report''s words.'}
      required: [format, issued_at, engine, operation, request, rules, answer]
    Page:
      type: object
      properties:
        kind:
          enum: [report, players_report, unsigned_report, other]
          type: string
          description: A `report` is for staff, or holds its receipt.
        id: {type: string, description: The case's.}
        fingerprint: {type: string}
      required: [kind]
      description: What a page that was sent says it is. Nothing vouches for this.
    Verification:
      type: object
      properties:
        authentic: {type: boolean, description: 'A known key signed it, and nothing has changed.'}
        reproduced: {type: boolean, description: 'From the receipt alone, this engine reaches the same verdicts,
            points and money.'}
        reason:
          type: [string, 'null']
          description: Why either is false.
        key_id:
          type: [string, 'null']
        contents:
          anyOf:
          - {$ref: '#/components/schemas/ReceiptContents'}
          - {type: 'null'}
          description: Of an authentic receipt, or else null.
        fingerprint:
          type: [string, 'null']
          description: The same for every receipt of one case, and printed in its reports.
        engine: {$ref: '#/components/schemas/Engine'}
        text_differs:
          type: [boolean, 'null']
          description: Whether the report, or the answer around the receipt, has been changed. Null if there
            is none, or it is a report with no seal.
        page: {$ref: '#/components/schemas/Page'}
        seal: {$ref: '#/components/schemas/Seal', description: Only for a report that is just as it was sealed.}
      required: [authentic, reproduced, reason, key_id, contents, fingerprint, engine, text_differs]
    PublicKey:
      type: object
      properties:
        x: {type: string}
        kty:
          type: string
          enum: [OKP]
        crv:
          type: string
          enum: [Ed25519]
        use:
          type: string
          enum: [sig]
        alg:
          type: string
          description: Left out where receipts are signed as `Ed25519`.
          enum: [EdDSA]
        kid: {type: string, description: The key's RFC 7638 thumbprint.}
      required: [x, kty, crv, use, kid]
    KeySet:
      type: object
      properties:
        keys:
          type: array
          items: {$ref: '#/components/schemas/PublicKey'}
      required: [keys]
    Variant:
      type: object
      properties:
        name: {type: string}
        built_in: {type: boolean}
        ruleset: {type: string, description: A digest of its settings.}
        rules: {$ref: '#/components/schemas/Rules'}
        hand_fields:
          type: array
          items: {type: string}
          description: The fields that a hand has in this game and not in every other.
        outcomes:
          type: array
          items: {$ref: '#/components/schemas/Outcome'}
        declares: {type: string, description: 'What a player does to win, such as `show`.'}
        takes_groups: {type: boolean, description: False in `basic`.}
        has_point_value: {type: boolean}
        settings:
          type: array
          items: {type: string}
          description: Those that matter in this variant.
        changes_at:
          type: array
          items: {type: string}
          description: When its rules change. `rules` has those of the present.
        values_by_date: {type: object, additionalProperties: true, description: 'For each setting that changes:
            its first value, and one for each change.'}
      required: [name, built_in, ruleset, rules, hand_fields, outcomes, declares, has_point_value, settings]
    Applies:
      type: object
      properties:
        subjects:
          type: array
          items: {type: string}
          description: Of `hand`, `deal`, `game` and `replay`.
        needs: {type: string, description: 'A setting that must be on, or `money` at stake.'}
        role: {type: string, description: 'In a lone hand, it counts only for a `declarer`, or a `loser`.'}
      required: [subjects]
      description: Where a setting can take effect.
    Variants:
      type: object
      properties:
        variants:
          type: array
          items: {$ref: '#/components/schemas/Variant'}
        settings:
          type: object
          additionalProperties: {type: object, additionalProperties: true}
          description: A JSON Schema for each setting, to build a form from.
        topics:
          type: object
          additionalProperties: {type: string}
          description: The topic of each setting.
        help:
          type: object
          additionalProperties: {type: string}
          description: A sentence about each setting, to show in a form.
        applies:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Applies'}
          description: By setting.
        languages:
          type: object
          additionalProperties: {type: string}
          description: The English name of each, by its code.
        has_signing_key: {type: boolean, description: 'Whether it gives receipts, and seals its reports.'}
        engine: {$ref: '#/components/schemas/Engine'}
      required: [variants, settings, engine]
    # end generated
