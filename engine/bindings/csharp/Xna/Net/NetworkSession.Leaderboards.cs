// The library asks for a game's ratings inside a callback, where no handler may run. So the session
// has it wait, raises the events later, and then lets the game end.
using System;
using Playlog;
using Playlog.Xna;

namespace Microsoft.Xna.Framework.Net
{
    public sealed partial class NetworkSession
    {
        volatile bool defersWrites;

        // The handlers of this notice are running.
        NoticeKind? writing;

        public event EventHandler<WriteLeaderboardsEventArgs> WriteUnarbitratedLeaderboard;
        public event EventHandler<WriteLeaderboardsEventArgs> WriteArbitratedLeaderboard;
        public event EventHandler<WriteLeaderboardsEventArgs> WriteTrueSkill;

        /// <summary>Gives the library a changed entry, to hold until the game ends.</summary>
        internal void Hold(NetworkGamer gamer, Rating rating)
        {
            // playlog computes no skill, so such rows have no board.
            if (writing == NoticeKind.WriteTrueSkill) return;
            try
            {
                if (writing == NoticeKind.WriteArbitrated || !gamer.IsLocal)
                    Matches.Report(gamer.Member.Id, rating);
                else
                    Matches.Rate(gamer.Member.Id, rating);
            }
            catch (Exception error) when (Errors.ResultOf(error) != Result.Ok)
            {
                Services.Report($"the rating of {gamer} on {rating.Board}: {error.Message}");
            }
        }

        static bool IsWrite(Notice notice) =>
            notice.Kind >= NoticeKind.WriteUnarbitrated && notice.Kind <= NoticeKind.WriteTrueSkill;

        void HoldRatings()
        {
            if (SessionState != NetworkSessionState.Playing) return;
            foreach (NetworkGamer gamer in AllGamers) gamer.LeaderboardWriter.SubmitChanged();
        }

        void RaiseWrite(Notice notice)
        {
            NetworkGamer gamer = FindMember(notice.Member);
            if (gamer == null) return;
            var handlers = WriteTrueSkill;
            if (notice.Kind == NoticeKind.WriteUnarbitrated)
                handlers = WriteUnarbitratedLeaderboard;
            if (notice.Kind == NoticeKind.WriteArbitrated) handlers = WriteArbitratedLeaderboard;
            HoldRatings();
            writing = notice.Kind;
            try
            {
                handlers?.Invoke(this, new WriteLeaderboardsEventArgs(gamer, notice.IsLeaving));
            }
            finally
            {
                gamer.LeaderboardWriter.SubmitChanged();
                HoldRatings();
                writing = null;
            }
        }

        bool FinishWrites()
        {
            if (!defersWrites) return false;
            lock (client.Gate)
            {
                // Another thread's update may have brought the notices just now.
                if (heard.Count > 0) return false;
                defersWrites = false;
                Matches.FinishWrites();
                return true;
            }
        }

        void Leave()
        {
            HoldRatings();
            lock (client.Gate)
            {
                if (!defersWrites) Matches.Leave();
            }
            if (!defersWrites) return;
            try
            {
                for (Notice notice; (notice = NextHeard()) != null;)
                {
                    if (IsWrite(notice)) RaiseWrite(notice);
                }
            }
            finally
            {
                Matches.Leave();
            }
        }
    }
}
