using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Playlog.Xna
{
    /// <summary>What a Begin method gives. Its callback runs in the dispatcher's update.</summary>
    internal sealed class AsyncCall<T> : IAsyncResult
    {
        readonly string name;
        readonly Func<T> end;
        readonly AsyncCallback callback;
        readonly IEnumerable<Operation> earlier;
        readonly Func<Operation> begin;
        volatile Operation operation;
        Handle handle;
        int timesEnded;

        /// <summary>`end` gives the End method's result, if the operation has succeeded.</summary>
        public AsyncCall(string name, Operation operation, Func<T> end, AsyncCallback callback,
            object state)
        {
            this.name = name;
            this.end = end;
            this.callback = callback;
            AsyncState = state;
            if (operation != null) Follow(operation);
        }

        /// <summary>This form begins its operation once the earlier ones have ended.</summary>
        public AsyncCall(string name, IEnumerable<Operation> earlier, Func<Operation> begin,
            Func<T> end, AsyncCallback callback, object state)
            : this(name, null, end, callback, state)
        {
            this.earlier = earlier.Where(it => it?.HasEnded == false).ToList();
            if (!this.earlier.Any())
            {
                Follow(begin());
                return;
            }
            this.begin = begin;
            foreach (Operation it in this.earlier) it.Then(() => Current());
        }

        public object AsyncState { get; }
        public bool CompletedSynchronously => false;
        public bool IsCompleted => Current().IsCompleted && HasEnded;

        public WaitHandle AsyncWaitHandle =>
            LazyInitializer.EnsureInitialized(ref handle, () => new Handle(this));

        bool HasEnded => operation?.HasEnded == true;

        public static T End(string name, IAsyncResult result)
        {
            var call = Errors.NotNull(result, nameof(result)) as AsyncCall<T>;
            if (call == null || call.name != name)
                throw new ArgumentException($"It is no result of Begin{name}.", nameof(result));
            call.WaitAtMost(Timeout.Infinite);
            if (Interlocked.Increment(ref call.timesEnded) > 1)
                throw new InvalidOperationException($"End{name} has been called for it already.");
            if (call.operation.Failure != null)
                ExceptionDispatchInfo.Capture(call.operation.Failure).Throw();
            return call.end();
        }

        /// <summary>Gives what is awaited now, and begins the operation if it is due.</summary>
        Operation Current()
        {
            if (operation != null) return operation;
            lock (earlier)
            {
                Operation open = operation ?? earlier.FirstOrDefault(it => !it.HasEnded);
                return open ?? Follow(BeginOrFail());
            }
        }

        // By now the Begin method has returned, so a refusal is for the End method to throw.
        Operation BeginOrFail()
        {
            try
            {
                return begin();
            }
            catch (Exception refusal)
            {
                return Operation<bool>.Ended(Services.Client, false, refusal);
            }
        }

        Operation Follow(Operation begun)
        {
            operation = begun;
            if (callback != null) begun.Then(() => callback(this));
            return begun;
        }

        bool WaitAtMost(int milliseconds)
        {
            while (!HasEnded)
            {
                if (!Current().WaitAtMost(milliseconds)) return false;
            }
            return true;
        }

        // Nothing completes unless someone pumps, so a wait on this handle does.
        sealed class Handle : EventWaitHandle
        {
            readonly AsyncCall<T> call;

            public Handle(AsyncCall<T> call) : base(false, EventResetMode.ManualReset)
            {
                this.call = call;
                SetOnceEnded();
            }

            public override bool WaitOne() => WaitOne(Timeout.Infinite);
            public override bool WaitOne(int milliseconds) => call.WaitAtMost(milliseconds);
            public override bool WaitOne(TimeSpan time) => WaitOne((int)time.TotalMilliseconds);
            public override bool WaitOne(int milliseconds, bool exit) => WaitOne(milliseconds);
            public override bool WaitOne(TimeSpan time, bool exit) => WaitOne(time);

            void SetOnceEnded()
            {
                if (!call.HasEnded)
                    call.Current().Then(SetOnceEnded);
                else if (!SafeWaitHandle.IsClosed)
                    Set();
            }
        }
    }
}
