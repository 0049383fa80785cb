// NetworkSession against another machine, through playlogd.
using System;
using System.Linq;
using Microsoft.Xna.Framework.GamerServices;
using Microsoft.Xna.Framework.Net;
using Playlog.Xna;

namespace Playlog.Tests
{
    static class OnlineSessionTests
    {
        static Rival GivenTwoAccounts(Server server)
        {
            Given.Dispatcher(server.Options());
            Given.Announced(Services.Client.BeginSignInAccount("pell", Server.Password).Wait());
            var rival = new Rival(server.Options());
            rival.Gamer = rival.Client.BeginSignInAccount("ivo", Server.Password).Wait();
            return rival;
        }

        [Test]
        static void ARankedGameReportsWhatItsHandlersArbitrate()
        {
            Given.TitleFile("Leaderboards.json", "[{'key':'points','arbitrated':true}]");
            using (var server = new Server("Pell", "Ivo"))
            {
                Rival rival = GivenTwoAccounts(server);
                NetworkSession session = NetworkSession.Create(NetworkSessionType.Ranked, 1, 2);
                var log = new SessionLog(session);
                rival.Join(MatchKind.Ranked);
                session.UpdateUntil(() => session.AllGamers.Count == 2);
                session.StartGame();
                session.UpdateUntil(() =>
                    log.Has("started") && rival.Matches.Current.State == MatchState.Playing);
                log.Expect("joined:Pell joined:Ivo started");

                foreach (Member member in rival.Matches.Current.Members)
                    rival.Matches.Report(member.Id, new Rating("points", 10 + member.Ordinal));
                session.WriteArbitratedLeaderboard +=
                    (sender, it) => it.Gamer.Points().Rating = 10 + it.Gamer.Id;
                session.EndGame();
                session.UpdateUntil(() => log.Has("ended"));
                log.Expect("write:Pell arbitrate:Pell arbitrate:Ivo skill:Pell skill:Ivo ended");
                session.UpdateUntil(() => Sessions.Board() == "Ivo=11 Pell=10");
                Given.CloseAndReplay();
            }
        }

        [Test]
        static void AnAcceptedInvitationWaitsForItsFirstHandler()
        {
            Given.Catalog();
            using (var server = new Server("Pell", "Ivo"))
            {
                Rival rival = GivenTwoAccounts(server);
                Check.Throws<InvalidOperationException>(() => NetworkSession.JoinInvited(1));
                rival.Matches.BeginCreate(new MatchOptions(MatchKind.Player) { PrivateSlots = 1 })
                    .Wait();
                rival.Matches.BeginInvite(rival.Gamer, "Pell").Wait();
                Matches own = Services.Client.Matches;
                Gamer pell = Services.Client.GetPlayer(0);
                Given.UpdateUntil(() => own.GetInvitations(pell).Any());
                own.BeginAnswer(pell, own.GetInvitations(pell)[0], true).Wait();
                GamerServicesDispatcher.Update();

                NetworkSession session = null;
                NetworkSession.InviteAccepted +=
                    (sender, it) => session = NetworkSession.JoinInvited(new[] { it.Gamer });
                Check.Equal(NetworkSessionType.PlayerMatch, session.SessionType);
                Check.True(session.LocalGamers[0].IsPrivateSlot);
                var log = new SessionLog(session);
                rival.Matches.Leave();
                session.UpdateUntil(() => session.SessionState == NetworkSessionState.Ended);
                Check.True(log.Has("over:HostEndedSession"));
            }
        }
    }
}
