using System;
using System.Linq;
using System.Threading.Tasks;
using Microsoft.Xna.Framework.GamerServices;
using Playlog.Xna;
using XnaGamer = Microsoft.Xna.Framework.GamerServices.Gamer;

namespace Playlog.Tests
{
    static class OnlineTests
    {
        static Server StartServer()
        {
            Given.Catalog();
            Given.TitleFile("Porting.json", "{}");
            return new Server("Ada", "Bob");
        }

        static SignedInGamer SignInAda(Server server)
        {
            Given.Dispatcher(server.Options());
            return Given.Announced(
                Services.Client.BeginSignInAccount("ada", Server.Password).Wait());
        }

        [Test]
        static void AnAccountAwardsRatesAndHasFriends()
        {
            using (Server server = StartServer())
            using (var other = new Client(server.Options("other")))
            {
                var times = LeaderboardIdentity.Create(LeaderboardKey.BestTimeLifeTime);
                Gamer bob = other.BeginSignInAccount("bob", Server.Password).Wait();
                bob.BeginRate(new Rating(times.Key, 90)).Wait();
                bob.BeginAct(SocialAction.AddFriend, "Ada").Wait();

                SignedInGamer ada = SignInAda(server);
                Check.True(ada.IsSignedInToLive && ada.Privileges.AllowOnlineSessions);
                ada.AwardAchievement("first");
                Check.True(ada.GetAchievements()["first"].EarnedOnline);
                FriendGamer friend = ada.GetFriends().Single();
                Check.True(friend.FriendRequestReceivedFrom && !ada.IsFriend(friend));

                LeaderboardEntry entry = ada.LeaderboardWriter.GetLeaderboard(times);
                entry.Rating = 50;
                entry.Columns.SetValue("car", "red");
                var rows = LeaderboardReader.Read(times, ada, 5).Entries;
                Check.List("Ada:50:1 Bob:90:0",
                    rows.Select(it => $"{it.Gamer}:{it.Rating}:{it.Columns.Count}"));
                Check.True(rows[0].Gamer == ada);

                Check.True(
                    XnaGamer.GetFromGamertag("bob").GetProfile().GetGamerPicture().Length > 0);
                Check.Throws<ArgumentException>(() => XnaGamer.GetFromGamertag("Nobody"));
                Check.True(!Given.Player("Local").IsSignedInToLive);
                Given.CloseAndReplay();
            }
        }

        [Test]
        static void RatingsOutlastAForgottenPortingFile()
        {
            Given.Catalog();
            using (var server = new Server("Ada"))
            {
                var times = LeaderboardIdentity.Create(LeaderboardKey.BestTimeLifeTime);
                SignedInGamer ada = SignInAda(server);
                ada.Plain.BeginRate(new Rating(times.Key, 50)).Wait();
                ada.Plain.BeginRate(new Rating(times.Key, 90)).Wait();
                Check.Contains("Porting.json", Check.Throws<ArgumentException>(
                    () => LeaderboardReader.Read(times, 0, 5)).Message);

                Given.TitleFile("Porting.json", "{}");
                Given.TitleFile("Leaderboards.json", "[{'key':'BestTimeLifeTime','title':'Laps'}]");
                Server.Provision();
                Check.Eventually(() => { }, () => HasOnlyRow(times, 50));
            }
        }

        // The server ranks a new board from its history in the background.
        static bool HasOnlyRow(LeaderboardIdentity board, long rating)
        {
            try
            {
                var rows = LeaderboardReader.Read(board, 0, 5).Entries;
                return rows.Count == 1 && rows[0].Rating == rating;
            }
            catch (ArgumentException)
            {
                return false;
            }
        }

        [Test]
        static void AWaitForTheServerLeavesTheClientToOtherThreads()
        {
            using (Server server = StartServer())
            {
                SignedInGamer ada = SignInAda(server);
                server.Signal("STOP");
                long pumps = Services.Client.Pumps;
                Task<XnaGamer> lookup = Task.Run(() => XnaGamer.GetFromGamertag("Bob"));
                Check.Eventually(() => { }, () => Services.Client.Pumps > pumps);
                ada.Presence.PresenceMode = GamerPresenceMode.Paused;
                GamerServicesDispatcher.Update();
                Check.True(!lookup.IsCompleted);
                server.Signal("CONT");
                Check.Equal("Bob", lookup.Result.Gamertag);
                Services.Close();
            }
        }

        [Test]
        static void ThePlainLayerLooksAfterAnAccount()
        {
            using (Server server = StartServer())
            using (var client = new Client(server.Options()))
            using (var laptop = new Client(server.Options("laptop")))
            {
                Operation<Gamer> wrong = client.BeginSignInAccount("ada", "not the password");
                Check.Equal(Result.AuthenticationFailed,
                    Check.Throws<PlaylogException>(() => wrong.Wait()).Result);
                Gamer ada = client.BeginSignInAccount("ada", Server.Password).Wait();
                Gamer again = laptop.BeginSignInWithCode(ada.BeginMakeLinkCode().Wait()).Wait();
                Check.List(
                    "Login LinkCode", ada.BeginGetAccount().Wait().SignIns.Select(it => it.Method));
                Check.Equal(8, ada.BeginMakeRecoveryCodes(Server.Password).Wait().Count);
                Check.Contains("\"Ada\"", again.BeginExportAccount().Wait());

                Gamer bob = laptop.BeginSignInAccount("bob", Server.Password).Wait();
                bob.BeginSendMessage(new[] { "Ada" }, "Grüße").Wait();
                Check.Eventually(client.Update, () => ada.GetMessages().Count > 0);
                Check.Equal(
                    "Bob: Grüße", $"{ada.GetMessages()[0].Sender}: {ada.GetMessages()[0].Text}");
                ada.BeginSetGamertag("Adele").Wait();
                Check.Equal("Adele", ada.Gamertag);
            }
        }
    }
}
