import java.io.File;
import java.net.URI;
import java.net.http.*;
import java.nio.file.Files;
import java.util.List;
import org.openapitools.client.JSON;
import org.openapitools.client.model.*;

/** The default library's classes. Its HTTP layer needs a newer OkHttp than Debian has. */
public class Client {
  public static void main(String[] arguments) throws Exception {
    var cards = List.of("AH 3H 5H 7C 9C JC KS KH QD QS 10S 8D 6D".split(" "));
    var uncapped = new Rules().addUnsetItem(Rules.UnsetEnum.MAX_SCORE).noPureSequence(Rules.NoPureSequenceEnum.CARD_TOTAL);
    var hand = new HandRequest().wildJoker("none").cards(cards).rules(uncapped);
    var request = HttpRequest.newBuilder(URI.create(arguments[0] + "/v1/hands/validate"))
        .POST(HttpRequest.BodyPublishers.ofString(hand.toJson())).build();
    var verdict = HandAnswer.fromJson(HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body());
    assert verdict.getScore() == 108 && verdict.getJokers().equals(List.of("JK"));

    for (var file : new File(arguments[1]).listFiles()) {
      var model = Class.forName("org.openapitools.client.model." + file.getName().split("\\.")[0]);
      var answer = JSON.getGson().fromJson(Files.readString(file.toPath()), model);
      assert answer.toString().contains("a_later_field") : file;
      if (answer instanceof Problem problem) {
        assert problem.getErrors().get(0).getCode() == Fault.CodeEnum.UNKNOWN_DEFAULT_OPEN_API;
      }
    }
    System.out.println("The Java client with Gson works.");
  }
}
