using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Visc;

/// <summary>Lends threads to a call. Answers never depend on it.</summary>
public abstract unsafe class JobSystem
{
    private static readonly visc_run_jobs_fn RunCallback = OnRun;
    private static readonly IntPtr RunPointer = Marshal.GetFunctionPointerForDelegate(RunCallback);

    [ThreadStatic] private static JobBatch? spareBatch;
    [ThreadStatic] private static ExceptionDispatchInfo? pendingFailure;

    /// <summary>How many threads can work at once, the calling one included.</summary>
    public abstract int Workers { get; }

    /// <summary>
    /// Asks up to `helpers` other threads to call <see cref="JobBatch.Work"/>. It need not wait for them.
    /// </summary>
    protected abstract void Start(JobBatch batch, int helpers);

    /// <summary>An exception cannot cross C, so the jobs are finished first and it is thrown afterwards.</summary>
    internal static void ThrowPendingFailure()
    {
        var failure = pendingFailure;
        pendingFailure = null;
        failure?.Throw();
    }

    [MonoPInvokeCallback(typeof(visc_run_jobs_fn))]
    private static void OnRun(void* context, IntPtr job, void* data, uint count)
    {
        var jobs = (JobSystem)GCHandle.FromIntPtr((IntPtr)context).Target;
        var batch = spareBatch ?? new JobBatch();
        spareBatch = null;
        batch.Open(job, data, count);
        try
        {
            jobs.Start(batch, (int)Math.Min(jobs.Workers, count) - 1);
        }
        catch (Exception failure)
        {
            pendingFailure ??= ExceptionDispatchInfo.Capture(failure);
        }
        batch.Finish();
        spareBatch = batch;
    }

    /// <summary>An optional job system's C struct, valid until this is disposed.</summary>
    internal readonly struct Lease : IDisposable
    {
        private readonly visc_jobs raw;

        public Lease(JobSystem? jobs)
        {
            if (jobs == null) return;
            raw.size = (uint)sizeof(visc_jobs);
            raw.workers = (uint)Math.Max(jobs.Workers, 1);
            raw.run = RunPointer;
            raw.context = (void*)GCHandle.ToIntPtr(GCHandle.Alloc(jobs));
        }

        public visc_jobs* CopyTo(visc_jobs* room)
        {
            *room = raw;
            return raw.context == null ? null : room;
        }

        public void Dispose()
        {
            if (raw.context != null) GCHandle.FromIntPtr((IntPtr)raw.context).Free();
        }
    }
}

/// <summary>Hands out each job of a call once. It is reused, so a thread that comes late does no harm.</summary>
public sealed unsafe class JobBatch
{
    private readonly object gate = new();
    private IntPtr job;
    private void* data;
    private uint count, started, finished;

    internal JobBatch() { }

    /// <summary>Runs jobs until none is left to start.</summary>
    public void Work()
    {
        while (true)
        {
            uint index;
            lock (gate)
            {
                if (started == count) return;
                index = started++;
            }
            ((delegate* unmanaged[Cdecl]<void*, uint, void>)job)(data, index);
            lock (gate)
            {
                if (++finished == count) Monitor.Pulse(gate);
            }
        }
    }

    internal void Open(IntPtr newJob, void* newData, uint newCount)
    {
        lock (gate)
        {
            data = newData;
            (job, count, started, finished) = (newJob, newCount, 0, 0);
        }
    }

    internal void Finish()
    {
        Work();
        bool interrupted = false;
        while (!TryWait()) interrupted = true;
        if (interrupted) Thread.CurrentThread.Interrupt();
    }

    private bool TryWait()
    {
        try
        {
            lock (gate)
            {
                while (finished != count) Monitor.Wait(gate);
            }
            return true;
        }
        catch (ThreadInterruptedException)
        {
            return false;
        }
    }
}

/// <summary>Uses the .NET thread pool, which allocates a little for each helper.</summary>
public sealed class ThreadPoolJobs : JobSystem
{
    public ThreadPoolJobs(int workers) => Workers = workers;

    public override int Workers { get; }

    protected override void Start(JobBatch batch, int helpers)
    {
        for (int i = 0; i < helpers; i++)
            ThreadPool.UnsafeQueueUserWorkItem(static state => ((JobBatch)state).Work(), batch);
    }
}
