using System.Diagnostics.CodeAnalysis;

namespace Playlog
{
    /// <summary>Something that has happened. What does not apply is null, 0 or empty.</summary>
    public sealed class Notice
    {
        internal unsafe Notice(Client client, playlog_notice* it)
        {
            Kind = it->kind;
            Gamer = client.FindGamer(it->gamer);
            Player = it->player;
            Gamertag = Native.Text(it->gamertag);
            Key = Native.Text(it->key);
            Source = it->source;
            Result = it->result;
            Message = Native.Text(it->message);
            Member = it->member;
            IsLeaving = it->is_leaving != 0;
            IsCurrentMatch = it->is_current_match != 0;
            Reason = it->reason;
            Report = it->report;
        }

        public NoticeKind Kind { get; }
        [AllowNull, MaybeNull] public Gamer Gamer { get; }
        public int Player { get; }
        public string Gamertag { get; }
        public string Key { get; }
        public AwardSource Source { get; }
        public Result Result { get; }
        public string Message { get; }
        public uint Member { get; }
        public bool IsLeaving { get; }
        public bool IsCurrentMatch { get; }
        public SignOutReason Reason { get; }
        public ReportState Report { get; }
    }
}
