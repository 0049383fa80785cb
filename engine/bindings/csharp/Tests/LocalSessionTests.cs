// NetworkSession on one machine: its arguments, events, packets and leaderboards.
using System;
using System.Linq;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.GamerServices;
using Microsoft.Xna.Framework.Net;
using Playlog.Xna;

namespace Playlog.Tests
{
    static class LocalSessionTests
    {
        const NetworkSessionType Local = NetworkSessionType.Local;

        static NetworkSession GivenASession(NetworkSessionType type = Local)
        {
            Given.Player("Pell");
            Given.Player("Ivo");
            return NetworkSession.Create(type, 4, 8);
        }

        static NetworkSession GivenAGame()
        {
            NetworkSession session = GivenASession(NetworkSessionType.LocalWithLeaderboards);
            Check.Throws<InvalidOperationException>(() => session.Host.Points());
            session.StartGame();
            session.Update();
            return session;
        }

        [Test]
        static void OpeningThrowsAsXnaDoes()
        {
            SignedInGamer pell = Given.Player();
            Check.Throws<ArgumentOutOfRangeException>(() => NetworkSession.Create(Local, 0, 8));
            Check.Throws<ArgumentOutOfRangeException>(() => NetworkSession.Create(Local, 1, 0));
            Check.Throws<ArgumentOutOfRangeException>(() => NetworkSession.Create(Local, 1, 32));
            Check.Throws<ArgumentOutOfRangeException>(
                () => NetworkSession.Create(Local, 1, 8, 8, null));
            Check.Throws<ArgumentException>(
                () => NetworkSession.Create(Local, new[] { pell, null }, 8, 0, null));
            Check.Throws<ArgumentException>(() => NetworkSession.Find(Local, 1, null));
            Check.Throws<GamerServicesNotAvailableException>(
                () => NetworkSession.Create(NetworkSessionType.PlayerMatch, 1, 8));

            IAsyncResult begun = NetworkSession.BeginCreate(Local, 1, 8, null, null);
            Check.Throws<ArgumentException>(() => NetworkSession.EndJoin(begun));
            NetworkSession session = NetworkSession.EndCreate(begun);
            Check.Throws<InvalidOperationException>(() => NetworkSession.EndCreate(begun));
            Check.Throws<InvalidOperationException>(() => NetworkSession.Create(Local, 1, 8));
            session.Dispose();
            Check.Throws<ObjectDisposedException>(session.Update);
            NetworkSession.Create(Local, 1, 8).Dispose();
            Given.CloseAndReplay();
        }

        [Test]
        static void ThePortingSwitchOpensAPlayerMatchOffline()
        {
            Given.TitleFile("Porting.json", "{'signedInToLive':true}");
            NetworkSession session = GivenASession(NetworkSessionType.PlayerMatch);
            Check.Equal(NetworkSessionType.PlayerMatch, session.SessionType);
            session.Dispose();
            Check.Equal(0, NetworkSession.Find(NetworkSessionType.PlayerMatch, 1, null).Count);
        }

        [Test]
        static void EventsComeOnlyInTheSessionsUpdate()
        {
            NetworkSession session = GivenASession();
            var log = new SessionLog(session);
            log.Expect("joined:Pell joined:Ivo");
            Check.True(session.IsHost && session.Host == session.FindGamerById(0));
            Check.Equal(2, session.Host.Machine.Gamers.Count);

            session.AddLocalGamer(Given.Player("Wren"));
            session.StartGame();
            GamerServicesDispatcher.Update();
            session.StartGame(); // The game cannot know that it has started.
            session.Host.IsReady = true;
            log.Expect("");
            Check.Equal(2, session.AllGamers.Count);

            session.Update();
            log.Expect("joined:Wren started");
            new SessionLog(session).Expect("joined:Pell joined:Ivo joined:Wren started");
            Check.Throws<InvalidOperationException>(session.StartGame);
            Check.Throws<InvalidOperationException>(() => session.Host.IsReady = true);
            session.EndGame();
            session.Update();
            log.Expect("ended");
            Check.Throws<InvalidOperationException>(session.EndGame);
            Given.CloseAndReplay();
        }

        [Test]
        static void SettingsAndReadyFlagsReadBackAtOnce()
        {
            NetworkSession session = GivenASession();
            session.MaxGamers = 5;
            session.SessionProperties[7] = -3;
            session.SimulatedLatency = TimeSpan.FromMilliseconds(200);
            session.SimulatedPacketLoss = 0.1f;
            Check.Throws<ArgumentOutOfRangeException>(() => session.PrivateGamerSlots = 5);
            Check.Throws<ArgumentOutOfRangeException>(() => session.SessionProperties[8] = 1);
            Check.True(session.MaxGamers == 5 && session.PrivateGamerSlots == 0);
            Check.Equal(-3, session.SessionProperties[7]);
            Check.Equal(200, session.SimulatedLatency.TotalMilliseconds);
            Check.Equal(0.1f, session.SimulatedPacketLoss);
            Check.Equal(-3, Services.Client.Matches.Current.GetOptions().Properties[7]);

            foreach (LocalNetworkGamer gamer in session.LocalGamers) gamer.IsReady = true;
            Check.True(session.IsEveryoneReady);
            session.ResetReady();
            Check.True(!session.AllGamers.Any(it => it.IsReady));
        }

        [Test]
        static void ASessionMayBeDisposedWhenItEnds()
        {
            NetworkSession session = GivenASession();
            var log = new SessionLog(session);
            session.SessionEnded += (sender, it) => session.Dispose();
            session.LocalGamers[1].SignedInGamer.Plain.SignOut();
            session.LocalGamers[0].SendData(new byte[1], SendDataOptions.None);
            session.Update();
            log.Expect("joined:Pell joined:Ivo over:ClientSignedOut");
            Check.True(session.IsDisposed && Services.Client.Matches.Current == null);
        }

        [Test]
        static void ValuesSurviveAPacketThatAlsoReturnsToItsSender()
        {
            NetworkSession session = GivenASession();
            var writer = new PacketWriter();
            var matrix = new Matrix { M12 = 1, M21 = 2, M43 = 3 };
            var turn = new Quaternion { X = 1, Y = 2, Z = 3, W = 4 };
            writer.Write(new Color(1, 2, 3));
            Check.Equal(4, writer.Length);
            writer.Write(matrix);
            writer.Write(turn);
            writer.Write(0.25);
            writer.Write("é");
            session.LocalGamers[1].SendData(writer, SendDataOptions.InOrder | SendDataOptions.Chat);
            Check.True(writer.Length == 0 && writer.Position == 0);
            Check.True(!session.LocalGamers[0].IsDataAvailable);
            session.Update();

            var reader = new PacketReader();
            foreach (LocalNetworkGamer gamer in session.LocalGamers)
            {
                Check.Equal(95, gamer.ReceiveData(reader, out var sender));
                Check.Equal(session.AllGamers[1], sender);
                Check.Equal(new Color(1, 2, 3), reader.ReadColor());
                Check.Equal(matrix, reader.ReadMatrix());
                Check.Equal(turn, reader.ReadQuaternion());
                Check.True(reader.ReadDouble() == 0.25 && reader.ReadString() == "é");
                Check.True(reader.Position == reader.Length && !gamer.IsDataAvailable);
            }
        }

        [Test]
        static void APacketStaysWhenItsBufferIsTooSmall()
        {
            NetworkSession session = GivenASession();
            LocalNetworkGamer pell = session.LocalGamers[0];
            LocalNetworkGamer ivo = session.LocalGamers[1];
            byte[] data = { 1, 2, 3, 4 };
            Check.Throws<ArgumentException>(() => pell.SendData(data, 2, 3, SendDataOptions.None));
            Check.Throws<ArgumentOutOfRangeException>(
                () => pell.SendData(data, (SendDataOptions)8));
            pell.SendData(data, 1, 2, SendDataOptions.Reliable, ivo);
            session.Update();

            NetworkGamer sender;
            Check.Throws<ArgumentException>(() => ivo.ReceiveData(data, 3, out sender));
            Check.Throws<ArgumentOutOfRangeException>(() => ivo.ReceiveData(data, 5, out sender));
            Check.Equal(2, ivo.ReceiveData(data, 2, out sender));
            Check.List("1 2 2 3", data);
            Check.True(pell.ReceiveData(data, out sender) == 0 && sender == null);
        }

        [Test]
        static void AFrameOfPlayAllocatesNothing()
        {
            NetworkSession session = GivenASession();
            var writer = new PacketWriter();
            var reader = new PacketReader();
            long before = 0;
            for (int frame = 0; frame < 100; frame++)
            {
                if (frame == 10) before = GC.GetAllocatedBytesForCurrentThread();
                writer.Write(new Vector2 { X = frame });
                session.LocalGamers[0].SendData(writer, SendDataOptions.InOrder);
                session.Update();
                foreach (LocalNetworkGamer gamer in session.LocalGamers)
                {
                    gamer.ReceiveData(reader, out var sender);
                    Check.True(reader.ReadVector2().X == frame && !sender.IsTalking);
                }
                Check.True(!session.IsEveryoneReady && session.BytesPerSecondSent == 0);
            }
            Check.Equal(before, GC.GetAllocatedBytesForCurrentThread());
        }

        [Test]
        static void AGameEndsWithWhatItsHandlersWrite()
        {
            NetworkSession session = GivenAGame();
            var log = new SessionLog(session);
            log.Expect("joined:Pell joined:Ivo started");
            session.AllGamers[0].Points().Rating = 70;
            session.WriteUnarbitratedLeaderboard += (sender, it) =>
            {
                Check.Throws<InvalidOperationException>(session.Update);
                if (it.Gamer.IsHost) return;
                it.Gamer.Points().Rating = 90;
                it.Gamer.Points().Columns.SetValue("laps", 3);
            };
            session.EndGame();
            GamerServicesDispatcher.Update();
            session.LocalGamers[0].SendData(new byte[1], SendDataOptions.None);
            session.Update();
            log.Expect("write:Pell write:Ivo skill:Pell skill:Ivo ended");

            Services.Client.Flush();
            Check.Equal("Ivo=90 Pell=70", Sessions.Board());
            Check.Contains("laps", Given.Stored("board", "points"));
            session.StartGame();
            session.Update();
            Check.Equal(0, session.Host.Points().Rating);
            Given.CloseAndReplay();
        }

        [Test]
        static void DisposingDuringAGameWrites()
        {
            NetworkSession session = GivenAGame();
            session.WriteUnarbitratedLeaderboard += (sender, it) =>
                it.Gamer.Points().Rating = it.IsLeaving ? 10 + it.Gamer.Id : 0;
            session.Dispose();
            Check.Equal(null, Services.Client.Matches.Current);
            Services.Client.Flush();
            Check.Equal("Ivo=11 Pell=10", Sessions.Board());
        }

        [Test]
        static void ClosingDuringAGameKeepsItsEntries()
        {
            GivenAGame().Host.Points().Rating = 12345;
            Given.CloseAndReplay();
            Check.Contains("12345", Given.Stored("board", "points"));
        }
    }
}
