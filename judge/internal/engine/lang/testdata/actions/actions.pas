program Actions;
{$mode objfpc}{$H+}
uses cthreads, Classes, SysUtils, Math;
var
  action, answer: string;
  live: array[0..3999] of array of byte;
  buffer: array[0..65535] of byte;
  device: text;
  i, n, number, sum: longint;

procedure Fill(at: longint; size: int64);
begin
  live[at] := nil;
  SetLength(live[at], size);
  FillChar(live[at][0], size, 1);
end;

function Dive(n: longint): longint;
var frame: array[0..15] of longint;
begin
  frame[n mod 16] := 1;
  if n = 0 then Dive := 0 else Dive := Dive(n - 1) + frame[n mod 16];
end;

function Work(unused: pointer): ptrint;
begin
  Work := Dive(1000);
end;

begin
  SetTextBuf(input, buffer);
  ReadLn(action);
  answer := 'ok';
  case action of
    'wrong': answer := 'no';
    'crash': live[0][0] := 1;
    'flood': while true do WriteLn('on':999);
    'spin': while true do;
    'sleep': Sleep(600000);
    'grow': for i := 0 to 1023 do Fill(i, 1 shl 20);
    'huge': Fill(0, 1 shl 30);
    'vast': Fill(0, int64(1) shl 50);
    'deep': if Dive(1000000) <> 1000000 then Halt(9);
    'array': Fill(0, 200000000);
    'churn', 'litter': for i := 0 to 59999 do Fill(i mod 4000, 10000);
    'threads': WaitForThreadTerminate(BeginThread(@Work), 0);
    'chinese': answer := '皇后';
    'device': begin Assign(device, '/dev/stdin'); Reset(device); end;
    'fast': begin
      Read(n);
      for i := 1 to n do begin Read(number); Inc(sum, number); end;
      answer := IntToStr(Max(sum, 0));
    end;
  end;
  WriteLn(answer);
end.
