// Records the trace that `gravlab score --axes unity` reads. It has not been run in Unity.
//
// Put it on the character, and set Time.fixedDeltaTime to 1 / tick_rate. Feed your controller one
// row of the inputs.csv from `gravlab export --axes unity` in each FixedUpdate.
using System;
using System.IO;
using UnityEngine;

[DefaultExecutionOrder(-1000)] // Before the controller, so that each row is where the last tick ended.
public class TraceRecorder : MonoBehaviour
{
    StreamWriter trace;
    int tick;

    void OnEnable()
    {
        trace = new StreamWriter("trace.csv");
        trace.WriteLine("time,x,y,z,qx,qy,qz,qw");
    }

    void FixedUpdate()
    {
        var body = GetComponent<Rigidbody>();
        Vector3 at = body ? body.position : transform.position;
        Quaternion turn = body ? body.rotation : transform.rotation;
        double time = tick++ * (double)Time.fixedDeltaTime;
        trace.WriteLine(FormattableString.Invariant($"{time:R},{at.x:R},{at.y:R},{at.z:R},{turn.x:R},{turn.y:R},{turn.z:R},{turn.w:R}"));
    }

    void OnDisable() => trace.Close();
}
