using System;
using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Playlog
{
    internal enum WaitsFor { Disk, Network, Player }

    /// <summary>A call that has begun. Await it, poll it, wait for it, or let it run.</summary>
    public abstract class Operation
    {
        [UnmanagedFunctionPointer(Native.Cdecl)]
        unsafe delegate void Callback(IntPtr client, playlog_completion* completion, IntPtr user);

        static readonly unsafe Callback callback = OnDone;
        internal static readonly IntPtr Done = Marshal.GetFunctionPointerForDelegate(callback);

        readonly Client client;
        readonly ulong id;
        readonly WaitsFor waitsFor;
        volatile bool isCompleted;
        bool isInNativeWait;
        long polledAt = -1;
        [AllowNull, MaybeNull] Exception failure;
        [AllowNull, MaybeNull] Action continuations;

        internal Operation(Client client, ulong id, WaitsFor waitsFor)
        {
            this.client = client;
            this.id = id;
            this.waitsFor = waitsFor;
        }

        /// <summary>
        /// Asking twice with no update in between pumps the client, so a loop on this ends.
        /// </summary>
        public bool IsCompleted
        {
            get
            {
                if (isCompleted) return true;
                if (polledAt == client.Pumps) client.Pump();
                polledAt = client.Pumps;
                return isCompleted;
            }
        }

        /// <summary>Completes in Client.Update, so await it, and do not block on it.</summary>
        public Task Task => AsTask();

        public TaskAwaiter GetAwaiter() => Task.GetAwaiter();

        /// <summary>Blocks until the call has ended, and throws if it has failed.</summary>
        public void Wait()
        {
            WaitAtMost(Timeout.Infinite);
            if (failure != null) throw failure;
        }

        /// <summary>Blocks for at most so long, and returns whether the call has ended.</summary>
        internal bool WaitAtMost(int milliseconds)
        {
            if (isCompleted) return true;
            if (waitsFor == WaitsFor.Disk && milliseconds == Timeout.Infinite) WaitNatively();
            Stopwatch waited = Stopwatch.StartNew();
            while (!isCompleted)
            {
                if (waitsFor == WaitsFor.Player)
                    client.Guide.AwaitPlayer(milliseconds == Timeout.Infinite);
                else
                    client.Pump();
                if (isCompleted) break;
                if (milliseconds >= 0 && waited.ElapsedMilliseconds >= milliseconds) return false;
                // Other threads have the client meanwhile, however slow the network is.
                Thread.Sleep(1);
            }
            return true;
        }

        unsafe void WaitNatively()
        {
            lock (client.Gate)
            {
                if (isCompleted) return;
                isInNativeWait = true;
                Result result = Native.playlog_wait(client.Handle, id, null);
                if (!isCompleted) Finish(client.Translate(client.LastError(result)));
            }
        }

        /// <summary>Has Client.Update run this, once the call has ended.</summary>
        internal void Then(Action continuation)
        {
            lock (client.Gate)
            {
                if (isCompleted)
                    client.Queue(continuation);
                else
                    continuations += continuation;
            }
        }

        internal Client Client => client;
        internal bool HasEnded => isCompleted;
        [MaybeNull] internal Exception Failure => failure;

        internal abstract Task AsTask();
        internal abstract unsafe void Read(playlog_completion* completion);

        internal void Finish([AllowNull] Exception error)
        {
            failure = error;
            isCompleted = true;
            client.Operations.Remove(id);
            if (continuations != null) client.Queue(continuations);
        }

        // No exception may cross native code, and none of the game's code runs here.
        static unsafe void OnDone(IntPtr handle, playlog_completion* completion, IntPtr user)
        {
            Client client = Client.Of(user);
            if (!client.Operations.TryGetValue(completion->operation, out var it)) return;
            try
            {
                if (completion->result == Result.Ok)
                {
                    it.Read(completion);
                    it.Finish(null);
                }
                else
                {
                    it.Finish(client.Translate(client.LastError(completion->result)));
                }
            }
            catch (Exception error)
            {
                it.Finish(error);
            }
            // The library keeps an operation until it has been waited for.
            if (!it.isInNativeWait) Native.playlog_wait(handle, it.id, null);
        }
    }

    /// <summary>A call that has begun, and gives a result.</summary>
    public sealed class Operation<T> : Operation
    {
        internal unsafe delegate T Reader(playlog_completion* completion);

        readonly Reader read;
        [AllowNull] T result = default(T);
        [AllowNull, MaybeNull] TaskCompletionSource<T> source;

        internal Operation(Client client, ulong id, Reader read, WaitsFor waitsFor)
            : base(client, id, waitsFor)
        {
            this.read = read;
        }

        unsafe Operation(Client client, T result) : this(client, 0, it => result, WaitsFor.Disk)
        {
            this.result = result;
        }

        /// <summary>Completes in Client.Update, so await it, and do not block on it.</summary>
        public new Task<T> Task
        {
            get
            {
                lock (Client.Gate)
                {
                    if (source != null) return source.Task;
                    var made = source = new TaskCompletionSource<T>();
                    if (HasEnded)
                        Settle(made);
                    else
                        Then(() => Settle(made));
                    return made.Task;
                }
            }
        }

        public new TaskAwaiter<T> GetAwaiter() => Task.GetAwaiter();

        /// <summary>Blocks until the call has ended, and gives its result or throws.</summary>
        public new T Wait()
        {
            base.Wait();
            return result;
        }

        /// <summary>Gives an operation that has ended already, in this way.</summary>
        internal static Operation<T> Ended(
            Client client, T result, [AllowNull] Exception failure = null)
        {
            var operation = new Operation<T>(client, result);
            lock (client.Gate) operation.Finish(failure);
            return operation;
        }

        internal override Task AsTask() => Task;

        internal override unsafe void Read(playlog_completion* completion)
        {
            result = read(completion);
        }

        void Settle(TaskCompletionSource<T> task)
        {
            if (Failure == null)
                task.SetResult(result);
            else
                task.SetException(Failure);
        }
    }
}
