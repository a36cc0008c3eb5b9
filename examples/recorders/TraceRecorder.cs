// Records the trace that `gravlab score` reads, for a course from `gravlab export --axes unity`.
// It has not been run in Unity.
//
// Put it on the character, and set Time.fixedDeltaTime to 1 / tick_rate. Turn the imported level by
// 180 degrees about Y, and put the character at its `start` node. In each FixedUpdate, give your
// controller one row of inputs.csv:
//
//     transform.Rotate(0, yaw * Time.fixedDeltaTime, 0);  // `yaw`, since `turn` is to the left
//     Vector3 walk = transform.right * walk_right + transform.forward * walk_forward;
using System;
using System.Collections;
using System.IO;
using UnityEngine;

public class TraceRecorder : MonoBehaviour
{
    // Unity calls this before the first FixedUpdate, and resumes it after each step of the physics.
    IEnumerator Start()
    {
        var body = GetComponent<Rigidbody>();
        File.WriteAllText("trace.csv", "time,x,y,z,qx,qy,qz,qw\n");
        for (int tick = 0; ; tick++)
        {
            Vector3 at = body ? body.position : transform.position;
            Quaternion turn = body ? body.rotation : transform.rotation;
            double time = tick * (double)Time.fixedDeltaTime;
            // Each row is written at once, so that none is lost however the game ends.
            File.AppendAllText("trace.csv", FormattableString.Invariant($"{time:R},{at.x:R},{at.y:R},{at.z:R},{turn.x:R},{turn.y:R},{turn.z:R},{turn.w:R}\n"));
            yield return new WaitForFixedUpdate();
        }
    }
}
