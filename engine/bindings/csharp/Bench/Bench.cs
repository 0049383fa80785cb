// The C# side of the rows in tests/bench/subjects/csharp.c, through XNA's classes.
// usage: Playlog.Bench WORK COUNT. It prints the cost of one call, in nanoseconds or bytes.
using System;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using Microsoft.Xna.Framework.GamerServices;
using Microsoft.Xna.Framework.Net;
using Playlog.Xna;

static class Bench
{
    const int Rounds = 9;
    const int PacketSize = 64;
    const int PacketsAFrame = 10;

    static void Main(string[] arguments)
    {
        Services.Options = new Playlog.Options("bench")
        {
            StoreDirectory = "csharp",
            TitleDirectory = ".",
        };
        GamerServicesDispatcher.Initialize(null);
        Services.Client.SignIn("Player").Award("earned");
        Services.Client.Flush();
        GamerServicesDispatcher.Update();

        int count = int.Parse(arguments[1]);
        Action<int> call = Prepare(arguments[0], Gamer.SignedInGamers[0], Rounds * count);
        Func<double> meter = arguments[0] == "idle-bytes" ? AllocatedBytes() : Nanoseconds;
        var costs = new double[Rounds];
        for (int round = 0; round < Rounds; round++)
        {
            double before = meter();
            for (int i = round * count; i < (round + 1) * count; i++) call(i);
            costs[round] = (meter() - before) / count;
            Services.Client.Flush();
            GamerServicesDispatcher.Update();
            // A game that has run for a while allocates from pages that it has touched before.
            GC.Collect(0);
        }
        // The median leaves out the rounds in which the runtime still compiles.
        Array.Sort(costs);
        Console.WriteLine(costs[Rounds / 2].ToString(CultureInfo.InvariantCulture));
    }

    static Action<int> Prepare(string work, SignedInGamer gamer, int calls)
    {
        if (work.StartsWith("idle")) return i => GamerServicesDispatcher.Update();
        if (work == "packet") return PreparePacket();
        if (work == "repeat") return i => gamer.AwardAchievement("earned");
        string[] keys = Enumerable.Range(0, calls).Select(i => $"S{i:D7}").ToArray();
        if (work == "award") return i => gamer.AwardAchievement(keys[i]);
        return i => gamer.BeginAwardAchievement(keys[i], null, null);
    }

    static Action<int> PreparePacket()
    {
        NetworkSession session = NetworkSession.Create(NetworkSessionType.Local, 1, 2);
        LocalNetworkGamer gamer = session.LocalGamers[0];
        var packet = new byte[PacketSize];
        return number =>
        {
            gamer.SendData(packet, SendDataOptions.Reliable);
            if ((number + 1) % PacketsAFrame != 0) return;
            session.Update();
            for (int i = 0; i < PacketsAFrame; i++)
            {
                if (gamer.ReceiveData(packet, out NetworkGamer sender) != PacketSize)
                    throw new InvalidOperationException("A packet has not come back.");
            }
        };
    }

    static double Nanoseconds() => Stopwatch.GetTimestamp() * (1e9 / Stopwatch.Frequency);

    // Both runtimes have this method, but the declarations that Mono compiles against lack it.
    static Func<double> AllocatedBytes()
    {
        var allocated = (Func<long>)Delegate.CreateDelegate(
            typeof(Func<long>), typeof(GC), "GetAllocatedBytesForCurrentThread");
        return () => allocated();
    }
}
