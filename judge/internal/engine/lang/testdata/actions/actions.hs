import Control.Concurrent
import Control.Exception (evaluate)
import Control.Monad
import Data.Array.IO
import qualified Data.ByteString.Char8 as B
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import Data.Word
import System.IO

fill :: Int -> IO (IOUArray Int Word8)
fill size = newArray (1, size) 1

dive :: Int -> Int
dive 0 = 0
dive n = dive (n - 1) + 1

act :: String -> IO String
act "wrong" = return "no"
act "crash" = return (head [])
act "flood" = forever (putStrLn (replicate 999 'o'))
act "spin" = return (show (until (< 0) (\n -> n * n `mod` 7) (2 :: Integer)))
act "sleep" = "ok" <$ threadDelay 600000000
act "grow" = replicateM 1024 (fill (2 ^ 20)) >>= fmap show . mapM (`readArray` 1)
act "huge" = "ok" <$ fill (2 ^ 30)
act "vast" = "ok" <$ fill (2 ^ 50)
act "deep" = "ok" <$ evaluate (dive 10000000)
act "array" = "ok" <$ fill 200000000
act "churn" = do
  live <- fill 1 >>= newArray (0, 3999) :: IO (IOArray Int (IOUArray Int Word8))
  "ok" <$ forM_ [0 .. 59999] (\i -> fill 10000 >>= writeArray live (i `mod` 4000))
act "litter" = "ok" <$ evaluate (foldl' (\m i -> Map.insert (i `mod` 400000) i m) Map.empty [0 .. 2000000 :: Int])
act "threads" = newEmptyMVar >>= \done -> forkIO (putMVar done "ok") >> takeMVar done
act "chinese" = return "皇后"
act "device" = "ok" <$ openFile "/dev/stdin" ReadMode
act "fast" = show . sum . map (maybe 0 fst . B.readInt) . tail . B.words <$> B.getContents
act _ = return "ok"

main :: IO ()
main = B.getLine >>= act . B.unpack >>= putStrLn
