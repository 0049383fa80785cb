using System;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Playlog.Xna
{
    /// <summary>What a Begin method returns. Its callback runs in the dispatcher's update.</summary>
    internal sealed class AsyncCall<T> : IAsyncResult
    {
        readonly string name;
        readonly Operation operation;
        readonly Func<T> end;
        Handle handle;
        int timesEnded;

        /// <summary>`end` gives the End method's result, once the operation has succeeded.</summary>
        public AsyncCall(string name, Operation operation, Func<T> end, AsyncCallback callback,
            object state)
        {
            this.name = name;
            this.operation = operation;
            this.end = end;
            AsyncState = state;
            if (callback != null) operation.Then(() => callback(this));
        }

        public object AsyncState { get; }
        public bool CompletedSynchronously => false;
        public bool IsCompleted => operation.IsCompleted;

        public WaitHandle AsyncWaitHandle =>
            LazyInitializer.EnsureInitialized(ref handle, () => new Handle(operation));

        public static T End(string name, IAsyncResult result)
        {
            var call = Errors.NotNull(result, nameof(result)) as AsyncCall<T>;
            if (call == null || call.name != name)
                throw new ArgumentException($"It is no result of Begin{name}.", nameof(result));
            call.operation.WaitAtMost(Timeout.Infinite);
            if (Interlocked.Increment(ref call.timesEnded) > 1)
                throw new InvalidOperationException($"End{name} has been called for it already.");
            if (call.operation.Failure != null)
                ExceptionDispatchInfo.Capture(call.operation.Failure).Throw();
            return call.end();
        }

        // Nothing completes unless someone pumps, so a wait on this handle does.
        sealed class Handle : EventWaitHandle
        {
            readonly Operation operation;

            public Handle(Operation operation) : base(operation.HasEnded, EventResetMode.ManualReset)
            {
                this.operation = operation;
                operation.Then(() =>
                {
                    if (!SafeWaitHandle.IsClosed) Set();
                });
            }

            public override bool WaitOne() => WaitOne(Timeout.Infinite);
            public override bool WaitOne(int milliseconds) => operation.WaitAtMost(milliseconds);
            public override bool WaitOne(TimeSpan time) => WaitOne((int)time.TotalMilliseconds);
            public override bool WaitOne(int milliseconds, bool exit) => WaitOne(milliseconds);
            public override bool WaitOne(TimeSpan time, bool exit) => WaitOne(time);
        }
    }
}
