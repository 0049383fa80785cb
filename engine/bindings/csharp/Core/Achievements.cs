// Achievements, and the stats that can unlock them.
using System;
using System.Collections.Generic;

namespace Playlog
{
    public sealed unsafe partial class Gamer
    {
        /// <summary>Awards durably. Blocks, but a repeat costs next to nothing.</summary>
        public void Award(string key)
        {
            if (Answerer == WaitsFor.Network)
            {
                BeginAward(key).Wait();
                return;
            }
            using (var call = client.Enter())
                call.Check(Native.playlog_award(call.Client, Id, call.Text(key)));
        }

        /// <summary>The result is whether the award is new.</summary>
        public Operation<bool> BeginAward(string key)
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_award(
                        call.Client, Id, call.Text(key), Operation.Done, call.User, call.Id),
                    it => it->changed != 0, Answerer);
        }

        /// <summary>Reads all of the catalog, or without one, those that are earned.</summary>
        public Operation<IReadOnlyList<Achievement>> BeginGetAchievements()
        {
            using (var call = client.Enter())
                return call.Begun(
                    Native.playlog_begin_get_achievements(
                        call.Client, Id, Operation.Done, call.User, call.Id),
                    it => Achievement.ReadAll((playlog_achievements*)it->@object), Answerer);
        }

        /// <summary>May be called every frame. A threshold that is met awards.</summary>
        public void ReportStat(string name, StatKind kind, long value)
        {
            using (var call = client.Enter())
                call.Check(
                    Native.playlog_report_stat(call.Client, Id, call.Text(name), kind, value));
        }

        public void ReportStat(string name, StatKind kind, double value)
        {
            using (var call = client.Enter())
                call.Check(
                    Native.playlog_report_real_stat(call.Client, Id, call.Text(name), kind, value));
        }

        public void ReportAverage(string name, double value, double weight)
        {
            using (var call = client.Enter())
                call.Check(
                    Native.playlog_report_average(call.Client, Id, call.Text(name), value, weight));
        }

        /// <summary>Rounds a fraction down.</summary>
        public long GetStat(string name)
        {
            long value;
            using (var call = client.Enter())
                call.Check(Native.playlog_get_stat(call.Client, Id, call.Text(name), &value));
            return value;
        }

        public double GetRealStat(string name)
        {
            double value;
            using (var call = client.Enter())
                call.Check(Native.playlog_get_real_stat(call.Client, Id, call.Text(name), &value));
            return value;
        }
    }

    public sealed unsafe partial class Client
    {
        /// <summary>Reads an achievement's picture from the title, as a PNG file. Blocks.</summary>
        public byte[] GetPicture(string key)
        {
            playlog_picture* picture;
            using (var call = Enter())
                call.Check(Native.playlog_get_picture(Handle, call.Text(key), &picture));
            return Native.Take(picture, it => Native.Png(it));
        }
    }

    public sealed class Achievement
    {
        unsafe Achievement(playlog_achievement* it)
        {
            Key = Native.Text(it->key);
            Name = Native.Text(it->name);
            Description = Native.Text(it->description);
            HowToEarn = Native.Text(it->how_to_earn);
            Picture = Native.Text(it->picture);
            Score = (int)it->score;
            DisplayBeforeEarned = it->display_before_earned != 0;
            IsEarned = it->earned != 0;
            EarnedOnline = it->earned_online != 0;
            EarnedAt = it->earned_in_local_time != 0
                ? new DateTime(it->earned_ticks, DateTimeKind.Local)
                : Native.Time(it->earned_ticks);
            Stat = Native.Text(it->stat);
            Threshold = it->real_threshold;
            StatValue = it->real_stat_value;
            Progress = it->progress;
            Rarity = it->has_rarity != 0 ? it->rarity : (double?)null;
        }

        public string Key { get; }
        public string Name { get; }
        public string Description { get; }
        public string HowToEarn { get; }

        /// <summary>A path in the title, or a server's hash; empty if there is none.</summary>
        public string Picture { get; }

        public int Score { get; }
        public bool DisplayBeforeEarned { get; }
        public bool IsEarned { get; }
        public bool EarnedOnline { get; }

        /// <summary>In UTC, unless it was imported from a wall clock.</summary>
        public DateTime? EarnedAt { get; }

        /// <summary>The stat that unlocks it; empty if only the game does.</summary>
        public string Stat { get; }

        public double Threshold { get; }
        public double StatValue { get; }
        public double Progress { get; }

        /// <summary>The share of players who hold it, once a server has told.</summary>
        public double? Rarity { get; }

        internal static unsafe IReadOnlyList<Achievement> ReadAll(playlog_achievements* all) =>
            Native.List(all->items, all->count, it => new Achievement((playlog_achievement*)it));
    }
}
