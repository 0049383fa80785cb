using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Playlog
{
    /// <summary>
    /// One session on a store. Any thread may call it. Handlers and tasks run only in Update and
    /// Dispose, and never inside native code. It closes by itself when the process exits, and an
    /// unhandled exception ends it as a crash.
    /// </summary>
    public sealed unsafe partial class Client : IDisposable
    {
        [UnmanagedFunctionPointer(Native.Cdecl)]
        delegate void Listener(IntPtr client, playlog_notice* notice, IntPtr user);

        static readonly Listener listener = OnNotice;

        internal readonly object Gate = new object();
        internal readonly Scratch Scratch = new Scratch();
        internal readonly Dictionary<ulong, Operation> Operations =
            new Dictionary<ulong, Operation>();
        internal readonly IntPtr User;
        internal readonly ulong* BegunId;

        readonly Queue<Action> due = new Queue<Action>();
        int depth;

        /// <summary>Opens the store, creating it if need be, and starts a session.</summary>
        public Client(Options options) : this(options, error => error)
        {
        }

        /// <summary>`translate` chooses the exception that each failure is thrown as.</summary>
        internal Client(Options options, Func<PlaylogException, Exception> translate)
        {
            Translate = translate;
            Handle = Open(options);
            User = GCHandle.ToIntPtr(GCHandle.Alloc(this));
            BegunId = (ulong*)Marshal.AllocHGlobal(sizeof(ulong));
            Guide = new Guide(this);
            Matches = new Matches(this);
            Voice = new Voice(this);

            playlog_info* info = Native.playlog_get_info(Handle);
            StoreDirectory = Native.Text(info->store_directory);
            Session = Native.Text(info->session);
            HasCatalog = info->has_catalog != 0;
            IsSaving = info->is_saving != 0;
            HasService = Native.playlog_has_service(Handle) != 0;
            IsReplaying = Native.playlog_is_replaying(Handle) != 0;

            AppDomain.CurrentDomain.ProcessExit += OnProcessExit;
            AppDomain.CurrentDomain.UnhandledException += OnUnhandledException;
            IntPtr function = Marshal.GetFunctionPointerForDelegate(listener);
            using (var call = Enter()) call.Check(Native.playlog_subscribe(Handle, function, User));
        }

        /// <summary>Tells of each notice in Update. Subscribe before the first one.</summary>
        public event Action<Notice> Noticed = delegate { };

        /// <summary>Runs inside the native listener, so it is for the binding alone.</summary>
        internal event Action<Notice> Heard = delegate { };

        /// <summary>The last chance to save something, also before a crash.</summary>
        internal event Action Closing = delegate { };

        public static string Version => Native.Text(Native.playlog_version());

        public Guide Guide { get; }
        public Matches Matches { get; }
        public Voice Voice { get; }
        public string StoreDirectory { get; }

        /// <summary>The id by which the playlog tool knows this session.</summary>
        public string Session { get; }

        public bool HasCatalog { get; }
        public bool IsSaving { get; }
        public bool HasService { get; }
        public bool IsReplaying { get; }
        public bool IsDisposed => Handle == IntPtr.Zero;

        internal IntPtr Handle { get; private set; }
        internal Func<PlaylogException, Exception> Translate { get; }
        internal long Pumps { get; private set; }
        [AllowNull, MaybeNull] internal Thread UpdatingThread { get; private set; }

        /// <summary>Call once a frame. When nothing is new it allocates nothing.</summary>
        public void Update()
        {
            int count;
            using (Enter())
            {
                UpdatingThread = Thread.CurrentThread;
                Pumps++;
                Native.playlog_update(Handle);
                count = due.Count;
            }
            if (count > 0) RunDue(count);
        }

        /// <summary>Makes all that the session has done so far durable. Blocks.</summary>
        public void Flush()
        {
            using (var call = Enter()) call.Check(Native.playlog_flush(Handle));
        }

        public Operation BeginFlush()
        {
            using (var call = Enter())
                return call.Begun(
                    Native.playlog_begin_flush(Handle, Operation.Done, call.User, call.Id),
                    it => true, WaitsFor.Disk);
        }

        /// <summary>Saves what is pending and completes its tasks. Throws if that fails.</summary>
        public void Dispose()
        {
            Result result = Close(null);
            RunDue(int.MaxValue);
            if (result != Result.Ok) throw Translate(CloseFailure(result));
        }

        /// <summary>
        /// Saves what is pending, and ends the session as a crash, with the stack trace. It is for
        /// a game that catches every exception itself.
        /// </summary>
        public void Crash(Exception exception)
        {
            Close(exception.ToString());
        }

        internal static Client Of(IntPtr user) => (Client)GCHandle.FromIntPtr(user).Target;

        internal Call Enter()
        {
            Monitor.Enter(Gate);
            if (IsDisposed) Refuse();
            depth++;
            return new Call(this);
        }

        internal void Leave()
        {
            if (--depth == 0) Scratch.Clear();
            Monitor.Exit(Gate);
        }

        /// <summary>Updates the library, and leaves the game's handlers for Update.</summary>
        internal void Pump()
        {
            lock (Gate)
            {
                Pumps++;
                Native.playlog_update(Handle);
            }
        }

        /// <summary>Has Update run this. The caller holds the lock.</summary>
        internal void Queue(Action action) => due.Enqueue(action);

        internal PlaylogException LastError(Result result) =>
            new PlaylogException(result, Native.Text(Native.playlog_last_error(Handle)->message));

        /// <summary>Closes, and runs no handler of the game's. A trace makes it a crash.</summary>
        internal Result Close([AllowNull] string trace)
        {
            lock (Gate)
            {
                if (IsDisposed) return Result.Ok;
                try
                {
                    Closing();
                }
                catch (Exception error)
                {
                    // All else is still to be saved.
                    Console.Error.WriteLine("playlog: " + error);
                }
                if (trace != null)
                    Native.playlog_record_crash(Handle, Scratch.Text(trace.Replace('\0', ' ')));
                Result result = Native.playlog_close(Handle);
                Release();
                return result;
            }
        }

        /// <summary>Does so where nobody could catch an exception, and prints a failure.</summary>
        internal void CloseAtExit()
        {
            Result result = Close(null);
            if (result != Result.Ok)
                Console.Error.WriteLine("playlog: " + CloseFailure(result).Message);
        }

        static PlaylogException CloseFailure(Result result) =>
            new PlaylogException(result, $"the session did not close cleanly: {result}");

        IntPtr Open(Options options)
        {
            IntPtr handle = IntPtr.Zero;
            try
            {
                playlog_options native = options.ToNative(Scratch);
                playlog_error error;
                if (Native.playlog_open(&native, &handle, &error) != Result.Ok)
                    throw Translate(new PlaylogException(&error));
                return handle;
            }
            finally
            {
                if (handle == IntPtr.Zero) Scratch.Dispose();
            }
        }

        void Release()
        {
            Handle = IntPtr.Zero;
            foreach (Operation open in new List<Operation>(Operations.Values))
                open.Finish(new ObjectDisposedException(nameof(Client)));
            AppDomain.CurrentDomain.ProcessExit -= OnProcessExit;
            AppDomain.CurrentDomain.UnhandledException -= OnUnhandledException;
            GCHandle.FromIntPtr(User).Free();
            Marshal.FreeHGlobal((IntPtr)BegunId);
            Scratch.Dispose();
        }

        void Refuse()
        {
            Monitor.Exit(Gate);
            throw new ObjectDisposedException(nameof(Client));
        }

        // Each leaves the queue before it runs, so one that throws loses none of the others.
        void RunDue(int count)
        {
            for (; count > 0; count--)
            {
                Action next;
                lock (Gate)
                {
                    if (due.Count == 0) return;
                    next = due.Dequeue();
                }
                next();
            }
        }

        void OnProcessExit(object sender, EventArgs unused) => CloseAtExit();

        void OnUnhandledException(object sender, UnhandledExceptionEventArgs it) =>
            Close(it.ExceptionObject.ToString());

        static void OnNotice(IntPtr handle, playlog_notice* native, IntPtr user)
        {
            Client client = Of(user);
            try
            {
                var notice = new Notice(client, native);
                client.Queue(() => client.Noticed(notice));
                client.Heard(notice);
            }
            catch (Exception error)
            {
                // No exception may cross native code, so Update throws it.
                client.Queue(ExceptionDispatchInfo.Capture(error).Throw);
            }
        }
    }
}
