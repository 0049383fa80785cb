// NetworkSession against another machine on a LAN.
using System;
using System.Threading.Tasks;
using Microsoft.Xna.Framework.Net;
using Playlog.Xna;

namespace Playlog.Tests
{
    static class SystemLinkTests
    {
        const NetworkSessionType SystemLink = NetworkSessionType.SystemLink;

        [Test] static void AHostMeetsANewcomer() => Sessions.InNetworkNamespace(Host);
        [Test] static void AJoinerTakesOver() => Sessions.InNetworkNamespace(Join);

        static Rival GivenARival()
        {
            Given.Player("Pell");
            var rival = new Rival(Given.Options());
            rival.Gamer = rival.Client.SignIn("Ivo");
            return rival;
        }

        static AvailableNetworkSession FindOne()
        {
            AvailableNetworkSessionCollection found = null;
            Check.Eventually(
                () => found = NetworkSession.Find(SystemLink, 1, null), () => found?.Count == 1);
            return found[0];
        }

        static void Host()
        {
            Rival rival = GivenARival();
            NetworkSession session = NetworkSession.Create(SystemLink, 1, 4);
            var log = new SessionLog(session);
            LocalNetworkGamer pell = session.LocalGamers[0];
            Task joining = Task.Run(() =>
            {
                rival.Join(MatchKind.SystemLink);
                rival.Send(7);
            });
            // The dispatcher brings the newcomer and its packet, and the game sees neither.
            Given.UpdateUntil(() =>
            {
                Check.True(!pell.IsDataAvailable);
                return joining.IsCompleted && Services.Client.Matches.GetTraffic()
                    .RoundTripTo(rival.Matches.Current.Members[1]) > TimeSpan.Zero;
            });
            log.Expect("joined:Pell");

            session.UpdateUntil(() => pell.IsDataAvailable);
            log.Expect("joined:Ivo");
            var data = new byte[1];
            pell.ReceiveData(data, out var ivo);
            Check.True(data[0] == 7 && ivo == session.RemoteGamers[0] && ivo.Id == 1);
            Check.True(ivo.Machine != pell.Machine && ivo.RoundtripTime > TimeSpan.Zero);
            Check.Throws<InvalidOperationException>(() => ivo.IsReady = true);
            rival.Matches.SetReady(rival.Gamer, true);
            session.UpdateUntil(() => ivo.IsReady);

            ivo.Machine.RemoveFromSession();
            Given.UpdateUntil(() => Services.Client.Matches.Current.Members.Count == 1);
            pell.SendData(data, SendDataOptions.Reliable, ivo); // The game cannot know yet.
            session.Update();
            log.Expect("left:Ivo");
            Check.True(ivo.HasLeftSession && session.PreviousGamers[0] == ivo);
            Given.CloseAndReplay();
        }

        static void Join()
        {
            Rival rival = GivenARival();
            var options = new MatchOptions(MatchKind.SystemLink) { AllowHostMigration = true };
            options.Properties[2] = 9;
            rival.Matches.BeginCreate(options).Wait();
            AvailableNetworkSession listed = FindOne();
            Check.True(listed.HostGamertag == "Ivo" && listed.SessionProperties[2] == 9);
            Check.Equal(30, listed.OpenPublicGamerSlots);

            rival.Matches.StartGame();
            Given.UpdateUntil(() => rival.Matches.Current.State == MatchState.Playing);
            var refusal =
                Check.Throws<NetworkSessionJoinException>(() => NetworkSession.Join(listed));
            Check.Equal(NetworkSessionJoinError.SessionNotJoinable, refusal.JoinError);
            options.AllowJoinInProgress = true;
            rival.Matches.Change(options);
            Given.UpdateUntil(() => rival.Matches.Current.GetOptions().AllowJoinInProgress);

            NetworkSession session = NetworkSession.Join(listed);
            var log = new SessionLog(session);
            log.Expect("joined:Ivo joined:Pell started");
            Check.True(!session.IsHost && session.SessionProperties[2] == 9);
            Check.Throws<InvalidOperationException>(() => session.MaxGamers = 3);
            rival.Matches.Leave();
            session.UpdateUntil(() => session.IsHost);
            log.Expect("left:Ivo host:Ivo>Pell");
            session.MaxGamers = 3;
            Check.Equal(3, session.MaxGamers);
            Given.CloseAndReplay();
        }
    }
}
