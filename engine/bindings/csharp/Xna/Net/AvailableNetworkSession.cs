using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using Playlog;

namespace Microsoft.Xna.Framework.Net
{
    public sealed class AvailableNetworkSession
    {
        internal AvailableNetworkSession(AvailableNetworkSessionCollection search, Listing listing)
        {
            Search = search;
            Listing = listing;
            SessionProperties = new NetworkSessionProperties(i => listing.Properties[i], null);
            QualityOfService = new QualityOfService(listing.RoundTrip);
        }

        public string HostGamertag => Listing.HostGamertag;
        public int CurrentGamerCount => Listing.Gamers;
        public int OpenPublicGamerSlots => Listing.OpenPublicSlots;
        public int OpenPrivateGamerSlots => Listing.OpenPrivateSlots;
        public NetworkSessionProperties SessionProperties { get; }
        public QualityOfService QualityOfService { get; }

        internal AvailableNetworkSessionCollection Search { get; }
        internal Listing Listing { get; }
    }

    public sealed class AvailableNetworkSessionCollection
        : ReadOnlyCollection<AvailableNetworkSession>, IDisposable
    {
        internal AvailableNetworkSessionCollection(MatchOptions options, IEnumerable<Listing> found)
            : base(new List<AvailableNetworkSession>())
        {
            Options = options;
            foreach (Listing listing in found)
                Items.Add(new AvailableNetworkSession(this, listing));
        }

        public bool IsDisposed { get; private set; }

        /// <summary>Those who have searched come along to a session that they join.</summary>
        internal MatchOptions Options { get; }

        public void Dispose() => IsDisposed = true;
    }

    /// <summary>One round trip is measured, and no bandwidth.</summary>
    public sealed class QualityOfService
    {
        internal QualityOfService(TimeSpan roundTrip)
        {
            AverageRoundtripTime = roundTrip;
        }

        public bool IsAvailable => true;
        public TimeSpan AverageRoundtripTime { get; }
        public TimeSpan MinimumRoundtripTime => AverageRoundtripTime;
        public int BytesPerSecondDownstream => 0;
        public int BytesPerSecondUpstream => 0;
    }
}
