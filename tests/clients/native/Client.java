import java.io.File;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.openapitools.client.*;
import org.openapitools.client.api.*;
import org.openapitools.client.model.*;

public class Client {
  public static void main(String[] arguments) throws Exception {
    var baseUrl = arguments[0];
    var cards = List.of("AH 2H 3H 5C 6C JK 9S 9H 9D KS KH KD KC".split(" "));
    var groups = List.of(cards.subList(0, 3), cards.subList(3, 6), cards.subList(6, 9), cards.subList(9, 13));

    var referee = new ApiClient();
    referee.updateBaseUri(baseUrl);
    var verdict = new HandsApi(referee).validate(new HandRequest().wildJoker("7H").groups(groups), false, null);
    assert verdict.getValid() && verdict.getBest().getDeadwood().isEmpty();

    // A setting that was not set must not be sent as null, which would remove the cap.
    var hand = new HandRequest().wildJoker("7H").cards(cards).rules(new Rules().decks(2));
    assert new HandsApi(referee).validate(hand, null, null).getRuleset().equals(verdict.getRuleset());

    var noJoker = new HandRequest().wildJoker("none").cards(cards).rules(new Rules().addUnsetItem(Rules.UnsetEnum.MAX_SCORE)
        .noPureSequence(Rules.NoPureSequenceEnum.CARD_TOTAL));
    assert new HandsApi(referee).validate(noJoker, null, null).getJokers().equals(List.of("JK"));

    var deal = new DealRequest().wildJoker("7H").pointValue("0.50")
        .addPlayersItem(new Seat().id("a").outcome(Outcome.SHOW).groups(groups))
        .addPlayersItem(new Seat().id("b").outcome(Outcome.FIRST_DROP));
    assert new SettlementApi(referee).settleDeal(deal, null, null, null, null).getPlayers().get(1).getAmount().equals("-5.00");

    var game = new GameRequest().variant("pool_101").entryFee("25").rakePercent("0").players(List.of("a", "b"))
        .addEventsItem(new Event().type(Event.TypeEnum.DEAL).winner("a").points(Map.of("b", 80)))
        .addEventsItem(new Event().type(Event.TypeEnum.LEAVE).player("b"));
    assert new SettlementApi(referee).settleGame(game, null, null, null, null).getPayouts().get("a").equals("50.00");

    var disputes = new DisputesApi(referee);
    var record = new ReplayRequest().wildJoker("7H").players(List.of("a", "b"))
        .hands(Map.of("a", cards, "b", cards)).openCard("2D").stock(List.of("4D"))
        .addMovesItem(new Move().player("a").move(Move.MoveEnum.DRAW).from(Move.FromEnum.STOCK));
    assert disputes.replay(record, null, null, null, null).getState().getPhase() == TableNow.PhaseEnum.DISCARD;

    var audit = disputes.audit(new AuditRequest().game(game).ruling(new Ruling().payouts(Map.of("a", "45"))), null, null, "hi", null);
    assert audit.getDifferences().get(0).getOwed().getAmount().equals("5.00");
    var ofHand = new AuditRequest().hand(new HandRequest().wildJoker("7H").groups(groups)).ruling(new Ruling().points(0));
    assert disputes.audit(ofHand, null, null, null, null).getFinding() == Audit.FindingEnum.UPHELD;

    try {
      new HandsApi(referee).validate(new HandRequest().wildJoker("7H").addCardsItem("1X"), null, null);
      assert false;
    } catch (ApiException refused) {
      var problem = referee.getObjectMapper().readValue(refused.getResponseBody(), Problem.class);
      assert problem.getErrors().get(0).getCode() == Fault.CodeEnum.UNKNOWN_CARD;
    }

    var bare = (HttpURLConnection) URI.create(baseUrl + "/v1/audits").toURL().openConnection();
    bare.setDoOutput(true);
    referee.getObjectMapper().writeValue(bare.getOutputStream(), ofHand);
    assert bare.getContentType().equals("application/json");

    for (var file : new File(arguments[1]).listFiles()) {
      var model = Class.forName("org.openapitools.client.model." + file.getName().split("\\.")[0]);
      if (referee.getObjectMapper().readValue(file, model) instanceof Problem problem) {
        assert problem.getErrors().get(0).getCode() == Fault.CodeEnum.UNKNOWN_DEFAULT_OPEN_API;
      }
    }
    System.out.println("The Java client with Jackson works.");
  }
}
