-- A small platform's history. Cards are written as AH, 10S and JK.

-- A Points game has a price for each point. A Pool game has an entry fee.
CREATE TABLE games (
    id           bigint PRIMARY KEY,
    variant      text NOT NULL CHECK (variant IN ('points', 'pool_101', 'pool_201')),
    point_value  numeric(8, 2),
    entry_fee    numeric(12, 2),
    rake_percent numeric(4, 2) NOT NULL,
    ended_at     timestamptz  -- Null while the game goes on.
);

-- Who entered a Pool game, and what the platform paid them.
CREATE TABLE entries (
    game_id bigint REFERENCES games,
    player  text,
    payout  numeric(12, 2) NOT NULL DEFAULT 0,
    state   text CHECK (state IN ('eliminated', 'left')),  -- Null for a player who was paid.
    PRIMARY KEY (game_id, player)
);

CREATE TABLE deals (
    id         bigint PRIMARY KEY,
    game_id    bigint NOT NULL REFERENCES games,
    deal_no    smallint NOT NULL,
    ended_at   timestamptz NOT NULL,
    wild_joker text NOT NULL
);

-- What the platform decided for each player in a deal.
CREATE TABLE seats (
    deal_id    bigint REFERENCES deals,
    player     text,
    result     text NOT NULL CHECK (result IN ('won', 'lost', 'packed', 'bad_declare', 'timed_out')),
    first_turn boolean,           -- For a player who packed or timed out.
    points     integer NOT NULL,  -- Charged, so 0 for the winner.
    amount     numeric(12, 2),    -- Won after the rake, or negative if lost. Null in Pool.
    groups     jsonb,             -- The last hand, as the player grouped it.
    total      integer,           -- In Pool: the score after this deal.
    rejoined   boolean NOT NULL DEFAULT false,  -- In Pool: paid to come back for this deal.
    PRIMARY KEY (deal_id, player)
);
