// Three darts at the console: echo 20 19 18 | mono Darts.exe Wren
//
// It awards, rates and reads a board with XNA's calls. It has one bug, for docs/porting.md to find.
using System;
using System.Linq;
using Microsoft.Xna.Framework.GamerServices;
using Playlog.Xna;

static class Darts
{
    static readonly LeaderboardIdentity board =
        LeaderboardIdentity.Create(LeaderboardKey.BestScoreLifeTime);

    static void Main(string[] arguments)
    {
        SignedInGamer.SignedIn += (sender, it) => Console.WriteLine($"Hello, {it.Gamer.Gamertag}.");
        GamerServicesDispatcher.Initialize(null);
        // A game with a window would call Guide.ShowSignIn.
        Services.Client.SignIn(arguments.FirstOrDefault() ?? "Wren");
        while (Gamer.SignedInGamers.Count == 0) GamerServicesDispatcher.Update();

        SignedInGamer gamer = Gamer.SignedInGamers[0];
        int[] darts = Throw(gamer);
        gamer.AwardAchievement("first-round");
        Rate(gamer, darts);
        ShowBoard(gamer);
    }

    // All that the game depends on goes through Replayable, so that a replay has it too.
    static int[] Throw(SignedInGamer gamer)
    {
        Playlog.Client client = Services.Client;
        var wobble = new Random((int)client.Replayable("seed", Environment.TickCount));
        string[] typed = (client.IsReplaying ? "" : Console.ReadLine() ?? "").Split(' ');
        var darts = new int[3];
        for (int i = 0; i < darts.Length; i++)
        {
            int.TryParse(typed.ElementAtOrDefault(i), out int aim);
            aim = (int)client.Replayable("aim", aim);
            int ring = wobble.Next(1, 4);
            darts[i] = aim >= 1 && aim <= 20 ? ring * aim : 0;
            Console.WriteLine($"Dart {i + 1} scores {darts[i]}.");
            if (darts[i] > 0 && ring == 3) gamer.BeginAwardAchievement("treble", null, null);
            GamerServicesDispatcher.Update();
        }
        return darts;
    }

    // The columns come after the rating, as they do in XNA's games.
    static void Rate(SignedInGamer gamer, int[] darts)
    {
        int averageHit = darts.Sum() / darts.Count(score => score > 0);
        LeaderboardEntry entry = gamer.LeaderboardWriter.GetLeaderboard(board);
        entry.Rating = darts.Sum();
        entry.Columns.SetValue("Darts", string.Join("+", darts));
        entry.Columns.SetValue("AverageHit", averageHit);
    }

    static void ShowBoard(SignedInGamer gamer)
    {
        using (LeaderboardReader reader = LeaderboardReader.Read(board, gamer, 5))
        {
            int rank = reader.PageStart;
            foreach (LeaderboardEntry row in reader.Entries)
                Console.WriteLine($"{++rank}. {row.Gamer.Gamertag} {row.Rating} " +
                    $"({row.Columns.GetValueString("Darts")})");
        }
    }
}
